import pytest

from resolution.posts.kinds import POST
from rpgtools import limits
from rpgtools.campaigns import seating
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.models import Entry
from rpgtools.campaigns.words import Words
from tests.crawl import body
from tests.factories import BrawnNPCFactory, SeatFactory
from tests.markup import Page
from tests.resolution.history.helpers import shown
from tests.resolution.posts.helpers import all_read_by, last, preview, say
from tests.table import words


def test_text_stays_text_and_does_not_pass_for_a_roll(table):
    say(table, table.ann, '<script>x</script> <span class="verdict">Success</span> {{ 7 }}')
    page = table.get(table.ben, table.url("table"))
    assert '<script>x</script> <span class="verdict">Success</span> {{ 7 }}' in words(page)
    assert "<script>x" not in page.content.decode()
    assert "entry speech" in page.content.decode()


def test_a_whisper_reaches_its_readers_and_the_gm(table):
    cy = SeatFactory(campaign=table.campaign, name="Cy")
    say(table, table.ann, "Psst", audience="chosen", readers=[table.ben.uid])
    seats = (table.ann, table.ben, table.gm, cy)
    assert ["Psst" in table.page(seat) for seat in seats] == [True, True, True, False]


def test_a_whisper_to_nobody_or_a_stranger_is_not_sent_and_is_kept(table):
    for readers in ([], ["someone-else"]):
        answer = say(table, table.ann, "Psst", audience="chosen", readers=readers)
        assert answer.status_code == 422
        assert Page(answer).forms[0].values["message"] == ["Psst"]
    assert not Entry.objects.filter(kind="message").exists()


def test_an_overlong_message_is_refused_with_its_limit(table):
    diary = "é\r\n" * (limits.POST // 2 - 1) + "zz"
    assert say(table, table.ann, diary).status_code == 200
    answer = say(table, table.ann, diary + "z")
    assert "20000 characters at most; you have 20001" in words(answer)
    assert Page(answer).forms[0].values["message"][0].endswith("zzz")
    assert Entry.objects.filter(kind="message").count() == 1


def test_a_private_note_waits_for_the_gms_reply(table):
    say(table, table.ann, "I pocket the ring", audience="gm")
    assert "A private note from Ann" in table.page(table.gm)
    form = Page(table.get(table.gm, table.url("table"))).form_with("reply")
    table.post(table.gm, form.action, do="reply", reply="Nobody notices")
    assert "A private note" not in table.page(table.gm)
    assert "Nobody notices" in table.page(table.ann)
    assert "ring" not in table.history(table.ben).split()
    assert "notices" not in table.page(table.ben)


def test_one_reply_closes_the_notes_that_its_card_showed_and_is_never_a_command(table):
    for note in ("The ring", "The seal"):
        say(table, table.ann, note, audience="gm")
    assert table.page(table.gm).count("Private notes from Ann") == 1
    form = Page(table.get(table.gm, table.url("table"))).form_with("reply")
    say(table, table.ann, "The crown", audience="gm")
    held = table.post(table.gm, form.action, form.pressing("reply", reply="/r d6"))
    assert "works only at the start of a new message" in words(held)
    assert "d6" not in table.page(table.ann).split()
    table.post(table.gm, form.action, form.pressing("reply", reply="Both are yours"))
    assert "A private note from Ann The crown" in table.page(table.gm)


def test_ooc_is_table_talk_for_one_post(table):
    answer = say(table, table.ann, "/ooc Back in five")
    assert "Ann table talk" in table.page(table.ben)
    assert "As Ox" in words(answer)


def test_a_command_that_is_being_typed_is_helped_and_not_scolded(table):
    helped = words(preview(table, table.ann, "/ro"))
    assert ("The commands are" in helped, "not a command" in helped) == (True, False)
    assert "“/ro” is not a command" in words(say(table, table.ann, "/ro"))


@pytest.mark.parametrize("audience", [[], "", "everybody"])
def test_a_message_without_an_audience_goes_to_nobody(table, audience):
    assert "Seen by nobody yet" in words(say(table, table.ann, "Psst", audience=audience))
    assert not Entry.objects.filter(kind="message").exists()


def test_a_whisper_whose_reader_has_been_removed_waits_for_another_choice(table):
    whisper = {"message": "Psst", "audience": "chosen", "readers": table.ben.uid}
    table.do(table.gm, seating.remove, table.ben)
    redrawn = Page(table.post(table.ann, table.url("say"), whisper)).forms[0]
    answer = table.post(table.ann, redrawn.action, redrawn.pressing("say"))
    assert "no longer a player here" in words(answer)
    assert not Entry.objects.filter(kind="message").exists()


def test_a_message_goes_to_no_other_audience_than_the_one_shown(table):
    form = Page(table.post(table.ann, table.url("say"), audience="gm")).forms[0]
    answer = table.post(
        table.ann, form.action, form.pressing("say", message="Hi", audience="table")
    )
    assert "“Seen by” is now the whole table, not the GM only." in words(answer)
    assert not Entry.objects.filter(kind="message").exists()


def test_a_post_is_markdown_and_a_released_message_stays_as_it_was_written(table):
    say(table, table.ann, "It is **warm**.\n\nSee example.com")
    with acting_as(table.ann) as act:
        old = act.log(POST, Words(who="Ann", text="2*3*4 at example.org"))
    for name in ("table", "history", "recap"):
        page = body(table.get(table.ben, table.url(name)))
        assert "<strong>warm</strong>" in page
        assert 'href="http://example.com"' in page
        assert ">2*3*4 at example.org<" in page
    assert "2\\*3\\*4" in body(table.get(table.ben, table.url("recap_markdown")))
    assert table.get(table.ann, table.url("edit_post", old.uid)).status_code == 404


def test_a_search_reads_through_emphasis_and_finds_the_speaker(table):
    say(table, table.ann, "I pocket the *ring* now")
    for query in ({"q": '"the ring now"'}, {"q": "ox pocket"}, {"character": table.ox.uid}):
        assert last().uid in shown(table.get(table.ben, table.url("history"), **query))


def test_a_player_speaks_as_their_character_or_as_themselves(table):
    say(table, table.ann, "I lift the gate.")
    say(table, table.ann, "Pizza is here", speaker="me")
    say(table, table.gm, "The gate groans.")
    page = table.page(table.ben)
    assert all(head in page for head in ("Ox Ann ·", "Ann table talk", "Narrator"))
    for name in ("recap", "recap_markdown"):
        story = body(table.get(table.ben, table.url(name), quiet="on"))
        assert [said in story for said in ("I lift", "Pizza", "groans")] == [True, False, True]
        assert "Pizza" in body(table.get(table.ben, table.url(name)))


def test_nobody_speaks_as_someone_else(table):
    npc = BrawnNPCFactory(campaign=table.campaign)
    for key in (table.wren.uid, npc.uid, "narrator", "other"):
        assert say(table, table.ann, "Hello", speaker=key).status_code == 422
    assert say(table, table.gm, "Hello", speaker=table.ox.uid).status_code == 422
    assert not Entry.objects.filter(kind="message").exists()


@pytest.mark.parametrize("message", ["Good evening", "/me bows", "/roll d20"])
@pytest.mark.parametrize(
    ("secret", "known"), [({"hidden": True}, "Someone unseen"), ({"alias": "Luke"}, "Luke")]
)
def test_an_npc_speaks_by_the_name_that_players_know(table, message, secret, known):
    npc = BrawnNPCFactory(campaign=table.campaign, name="Rinaldo", **secret)
    assert f"read this as from {known}" in words(preview(table, table.gm, speaker=npc.uid))
    say(table, table.gm, message, speaker=npc.uid)
    read = all_read_by(table, table.ann, last())
    assert known in read
    assert "Rinaldo" not in read
    assert npc.uid not in read
    assert "Rinaldo" in words(table.get(table.gm, table.url("entry", last().uid)))


def test_a_post_waits_if_its_speaker_has_been_unmasked_or_retired_meanwhile(table):
    npc = BrawnNPCFactory(campaign=table.campaign, name="Rinaldo", alias="Luke")
    form = Page(preview(table, table.gm, "Hello", speaker=npc.uid)).forms[0]
    rows = table.campaign.characters.filter(pk=npc.pk)
    rows.update(alias="")
    answer = table.post(table.gm, form.action, form.pressing("say"))
    assert "“As” is now Rinaldo, not Luke" in words(answer)
    rows.update(retired=True)
    redrawn = Page(table.post(table.gm, form.action, form.values)).forms[0]
    assert "Choose who speaks" in words(table.post(table.gm, form.action, redrawn.pressing("say")))
    assert not Entry.objects.filter(kind="message").exists()


def test_npcs_outside_the_scene_are_one_choice_further(table):
    npc = BrawnNPCFactory(campaign=table.campaign, name="Faraway")
    table.campaign.characters.filter(pk=npc.pk).update(in_scene=False)
    assert "Faraway" not in words(preview(table, table.gm))
    assert "Faraway" in words(preview(table, table.gm, speaker="other"))
    assert say(table, table.gm, "Hello", speaker=npc.uid).status_code == 200
