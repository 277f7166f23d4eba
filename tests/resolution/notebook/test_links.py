"""[[Links]] lead each reader to what they know, in pages and in posts."""

import pytest
from django.urls import reverse

from characters import disclosure
from resolution.notebook import services
from resolution.notebook.models import OldName
from resolution.preparing import services as preparing
from rpgtools.campaigns.audiences import TABLE, only
from rpgtools.campaigns.models import Entry
from rpgtools.live import events
from rpgtools.prose.links import unlinked, within
from rpgtools.prose.rendering import as_html
from rpgtools.prose.rewriting import as_markdown
from tests.discord import deliver_all
from tests.factories import BrawnNPCFactory, SeatFactory
from tests.resolution.notebook.helpers import links_in, read, save, show, write
from tests.resolution.posts.helpers import all_read_by, edit, edit_form, retract
from tests.table import words


def in_log(table, seat):
    return links_in(table.get(seat, table.url("table")))


def suggested(table, seat, typed=""):
    names = table.get(seat, table.url("link_suggestions"), q=typed).json()["names"]
    return [each["name"] for each in names]


@pytest.mark.parametrize(
    ("text", "keys", "plain"),
    [
        ("[[The  KÉEP]]", ["the keep"], "The  KÉEP"),
        ("*[[Keep|home]]* ![[Map]]", ["keep", "map"], "*home* Map"),
        ("[[Keep#Cellar|down]] [[Room #3|]]", ["keep", "room #3"], "down Room #3"),
        ("[[[a]]]", ["a"], "[a]"),
        ("`[[a]]` \\[[b]] [[ ]] [[c\nd]]", [], None),
        ("```\n[[a]]\n```", [], None),
        ("[[1]](https://a.example)", [], None),
    ],
)
def test_the_renderer_and_the_index_agree_on_what_is_a_link(text, keys, plain):
    asked = []
    assert as_html(text, lambda key: asked.append(key) or "") == as_html(plain or text)
    assert asked == [link.key for link in within(text)] == keys
    assert unlinked(text) == (plain or text)


def test_a_links_words_stay_text():
    drawn = as_html("[[a|<b>\0&]]", lambda key: "/x/")
    assert drawn == '<p><a href="/x/" data-opens>&lt;b&gt;\ufffd&amp;</a></p>'
    too_deep = ">" * 30 + " [[Secret|words]]"
    assert "Secret" not in as_html(too_deep) + as_markdown(too_deep)


def test_a_secret_is_like_nothing_and_the_name_behind_the_words_stays_unread(table, discord):
    channel = discord.connect(table)
    lair = write(table, table.gm, "Lair")
    spy = BrawnNPCFactory(campaign=table.campaign, name="Vessarine", hidden=True)
    post = table.say(table.ben, "[[Lair|A cave]], [[Vessarine|a shadow]], [[Nowhere|a dream]].")
    assert edit_form(table, table.ben, post).values["text"][0].startswith("[[Lair|A cave]]")
    assert in_log(table, table.gm) == {"A cave": lair.uid, "a shadow": spy.uid}
    deliver_all()
    seen = all_read_by(table, table.ann, post)
    seen += words(table.get(table.ann, table.url("person", table.wren.uid)))
    assert "<p>A cave, a shadow, a dream.</p>" in seen
    assert "A cave, a shadow, a dream." in channel.heard
    assert not any(name in seen + channel.heard for name in ("Lair", "Vessarine", "Nowhere"))
    assert "a shadow" not in table.history(table.ann, q="vessarine")
    assert suggested(table, table.ann) == ["Ox", "Wren"]
    assert suggested(table, table.gm, "R") == ["Lair", "Vessarine", "Wren"]


def test_a_false_name_links_to_its_own_face_until_it_is_unmasked(table):
    spy = BrawnNPCFactory(campaign=table.campaign, name="Harun", alias="The envoy")
    table.say(table.gm, "[[The envoy]] [[Harun]]")
    both = {"The envoy": spy.uid, "Harun": spy.uid}
    assert in_log(table, table.gm) == both
    assert in_log(table, table.ann) == {"The envoy": spy.alias_uid}
    assert suggested(table, table.ann, "n") == ["The envoy", "Wren"]
    with table.changing(spy) as act:
        disclosure.unmask(act, spy)
    assert in_log(table, table.ann) == in_log(table, table.gm) == both


def test_one_wake_up_gives_each_seat_its_own_links(table):
    page = write(table, table.gm, "Map", to=[table.ann])
    seats = [table.ann, table.ben, table.gm]
    holdings = [table.client(seat).user.holdings.get().pk for seat in seats]
    position, campaign = Entry.objects.latest("pk").pk, table.campaign
    table.say(table.gm, "See [[Map]]")
    listeners = [
        events.Listener(campaign.pk, campaign.uid, seat.pk, held, seat.is_gm, position, "")
        for seat, held in zip(seats, holdings, strict=True)
    ]
    expected = [{"Map": page.uid}, {}, {"Map": page.uid}]
    assert [links_in(update.events) for update in events.gather(listeners)] == expected
    assert [links_in(update.events) for update in events.gather(listeners[1::-1])] == expected[
        1::-1
    ]


def test_an_old_title_works_for_those_who_knew_it(table):
    page = write(table, table.gm, "Vessarine’s lair")
    save(table, table.gm, page, title="The mill")
    show(table, table.gm, page, table.ann)
    for typed in ("T", "The ru", "The ruin"):
        save(table, table.gm, page, title=typed)
    show(table, table.gm, page)
    table.say(table.gm, "[[Vessarine's lair|1]] [[The mill|2]] [[The ruin|3]]")
    found = [sorted(in_log(table, seat)) for seat in (table.gm, table.ann, table.ben)]
    assert found == [["1", "2", "3"], ["2", "3"], ["3"]]
    assert OldName.objects.count() == 2
    heir = write(table, table.gm, "The mill", to=TABLE)
    assert in_log(table, table.ann)["2"] == heir.uid


def test_a_renamed_character_keeps_their_links_unless_the_name_was_a_secret(table):
    spy = BrawnNPCFactory(campaign=table.campaign, name="Assassin", hidden=True)
    table.say(table.gm, "[[Ox]] [[Assassin]]")
    for character, name in [(table.ox, "Bull"), (spy, "Cook")]:
        table.post(table.gm, reverse("build", args=[character.uid, "who"]), name=name)
    with table.changing(spy) as act:
        disclosure.reveal(act, spy)
    assert in_log(table, table.gm) == {"Ox": table.ox.uid, "Assassin": spy.uid}
    assert in_log(table, table.ben) == {"Ox": table.ox.uid}


def test_a_secret_namesake_takes_no_link_from_a_page_that_one_knows(table):
    write(table, table.gm, "Map")
    known = write(table, table.gm, "Map", to=TABLE)
    table.say(table.gm, "[[Map]]")
    assert in_log(table, table.ann) == {"Map": known.uid}
    table.do(table.gm, services.delete, known)
    assert in_log(table, table.ann) == {}


def test_backlinks_come_from_what_the_reader_may_read_now(table):
    def linking(seat):
        return words(read(table, seat, keep)).partition("Linked from")[2]

    keep = write(table, table.gm, "Keep", "[[Keep]]", to=TABLE)
    write(table, table.gm, "Road", "To the [[keep]], with [[Ox]]", to=TABLE)
    write(table, table.gm, "Inn", gm_text="[[Keep]]", to=TABLE)
    write(table, table.gm, "Plot", "[[Keep]] [[Ox]]")
    table.say(table.gm, "Hush [[Keep]]", only(table.ben))
    edited, retracted = (table.say(table.ben, f"{n} [[Keep]]") for n in ("First", "Second"))
    assert linking(table.ann) == " Road Wren : Second Keep Wren : First Keep ✕"
    edit(table, table.ben, edited, "Nothing")
    retract(table, table.ben, retracted)
    assert linking(table.ann) == " Road ✕"
    assert linking(table.gm).startswith(" Inn Plot Road Narrator : Hush Keep")
    person = words(table.get(table.ben, table.url("person", table.ox.uid)))
    assert person.endswith("Linked from Road ✕")
    assert "Linked from Plot Road" in words(table.get(table.gm, table.ox.get_absolute_url()))


def test_any_title_can_be_linked_as_it_is_suggested(table):
    page = write(table, table.gm, "[Draft] A|B")
    (name,) = suggested(table, table.gm, "draft")
    table.say(table.gm, f"[[{name}]]")
    assert in_log(table, table.gm) == {name: page.uid}
    assert suggested(table, SeatFactory(campaign=table.campaign), "draft") == []


def test_only_the_gm_is_led_back_to_a_prepared_scene(table):
    page = write(table, table.gm, "Inn", "Warm", to=TABLE)
    scene = table.do(table.gm, preparing.prepare, "The ambush", notes="At the [[inn]]")
    assert "Linked from Prepared scene: The ambush" in words(read(table, table.gm, page))
    assert "Linked from" not in words(read(table, table.ann, page))
    scene.notes = "Elsewhere"
    scene.save(update_fields=["notes"])
    assert "Linked from" not in words(read(table, table.gm, page))
