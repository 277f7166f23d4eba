import pytest

from resolution.contests import rulings
from resolution.posts import changes
from rpgtools import limits
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Entry
from tests.crawl import body
from tests.markup import Page
from tests.resolution.archive.archives import exported, imported
from tests.resolution.history.helpers import shown
from tests.resolution.posts.helpers import all_read_by, edit, edit_form, last, retract
from tests.table import client_for, read_by, words

VERSIONS = ("Aardvark", "Bittern", "Cormorant")


def edited_twice(table, *audience):
    post = table.say(table.ann, VERSIONS[0], *audience)
    for text in VERSIONS[1:]:
        assert edit(table, table.ann, post, text).status_code == 204
    return post


def versions_for(table, seat, post):
    read = all_read_by(table, seat, post, *post.followers.all())
    found = [v for v in VERSIONS if shown(table.get(seat, table.url("history"), q=v))]
    assert found == [v for v in VERSIONS if v in read]
    return found


def test_others_read_only_the_latest_text(table):
    post = edited_twice(table)
    assert versions_for(table, table.ben, post) == ["Cormorant"]
    for seat in (table.ann, table.gm):
        assert versions_for(table, seat, post) == list(VERSIONS)
        assert "edited Cormorant" in table.page(seat)
        assert "Aardvark" not in table.page(seat)
        assert "edits a post" not in table.page(seat)
        assert "Aardvark" not in body(table.get(seat, table.url("recap_markdown")))
    assert post.parts.filter(data__text="Aardvark").exists()


def test_a_retracted_post_says_so_and_no_more(table):
    post = edited_twice(table)
    form = edit_form(table, table.ann, post)
    retract(table, table.ann, post)
    assert versions_for(table, table.ben, post) == []
    assert versions_for(table, table.gm, post) == list(VERSIONS)
    assert "Retracted." in table.page(table.ben)
    for again in (retract(table, table.ann, post), edit(table, table.ann, post, "Dodo", form)):
        assert "has been retracted" in words(again)
    assert post.followers.count() == 3


@pytest.mark.parametrize("verb", [rulings.reveal, rulings.void])
@pytest.mark.parametrize("first", [True, False])
def test_revealing_or_voiding_neither_quotes_nor_brings_back_a_text(table, verb, first):
    post = table.say(table.ann, "Aardvark", only(table.ann, table.ben))
    if first:
        table.do(table.gm, verb, post)
    retract(table, table.ann, post)
    if not first:
        table.do(table.gm, verb, post)
    assert versions_for(table, table.ben, post) == []
    assert "Retracted." in table.page(table.ben)


def test_a_change_has_its_posts_audience_until_that_is_revealed(table):
    post = edited_twice(table, only(table.ann))
    assert "Cormorant" in words(table.get(table.gm, table.url("table"), htmx=True))  # the note
    assert not Entry.objects.visible_to(table.ben).filter(pk__gte=post.pk).exists()
    table.do(table.gm, rulings.reveal, post)
    assert versions_for(table, table.ben, post) == ["Cormorant"]


def test_an_edit_waits_if_the_post_has_been_revealed_meanwhile(table):
    post = table.say(table.ann, "I pocket the ring", only(table.ann))
    form = edit_form(table, table.ann, post)
    table.do(table.gm, rulings.reveal, post)
    assert "is now the whole table" in words(edit(table, table.ann, post, "And the crown", form))
    assert "crown" not in table.page(table.ben)


def test_retracting_a_note_takes_it_from_the_gms_queue(table):
    retract(table, table.ann, table.say(table.ann, "Never mind", only(table.ann)))
    assert "A private note" not in table.page(table.gm)


def test_only_its_author_is_offered_a_post_or_can_change_it(table):
    post = table.say(table.ann, "Mine")
    url = table.url("edit_post", post.uid)
    assert url in body(table.get(table.ann, table.url("table")))
    for seat in (table.ben, table.gm):
        assert url not in all_read_by(table, seat, post)
        assert table.post(seat, url, do="save", text="Theirs").status_code == 404
        assert retract(table, seat, post).status_code == 404
    own = table.say(table.gm, "The GM’s")
    tools = table.get(table.gm, table.url("entry_tools", own.uid))
    assert table.url("edit_post", own.uid) in body(tools)


def test_two_tabs_editing_at_once_lose_nothing(table):
    post = table.say(table.ann, "Start")
    one, other = (edit_form(table, table.ann, post) for _ in range(2))
    edit(table, table.ann, post, "Start\nOne", one)
    clash = edit(table, table.ann, post, "Start\nOther", other)
    assert "changed elsewhere to “Start One”" in words(clash)
    form = Page(clash).forms[0]
    both = {"text-keep": form.options["text-keep"][0]}
    table.post(table.ann, form.action, form.pressing("save", **both))
    assert "Start One Other" in table.page(table.ben)


@pytest.mark.parametrize(
    ("text", "error"),
    [(" ", "press Retract"), ("Hello\n/w GM psst", "only at the start"), ("a" * 20_001, "at most")],
    ids=["empty", "command", "long"],
)
def test_a_bad_edit_is_explained(table, text, error):
    post = table.say(table.ann, "Start")
    assert error in words(edit(table, table.ann, post, text))
    assert edit(table, table.ann, post, "Start").status_code == 204
    assert last() == post


def test_a_post_that_can_be_edited_no_more_can_still_be_retracted(table, monkeypatch):
    monkeypatch.setattr(limits, "EDITS", 2)
    post = edited_twice(table)
    assert "2 times at most" in words(edit(table, table.ann, post, "Dodo"))
    assert retract(table, table.ann, post).status_code == 204


def test_an_open_page_hears_the_post_again_without_its_old_text(table):
    post = table.say(table.ann, "Aardvark")
    table.do(table.ann, changes.edit, post, "Bittern")
    news = body(table.get(table.ben, table.url("poll"), after=post.uid))
    assert f'event: amend\ndata: <article id="entry-{post.uid}"' in news
    assert [version in news for version in VERSIONS[:2]] == [False, True]


def test_an_archive_keeps_every_version_for_those_who_could_read_it(table):
    edited_twice(table)
    retract(table, table.ann, table.say(table.ann, "Dodo"))
    gm = imported(exported(table.campaign))
    ben = gm.campaign.seats.get(name="Ben")
    assert "edited Cormorant" in read_by(ben)
    assert "Retracted." in read_by(ben)
    sheet = f"/c/{gm.campaign.uid}/history/log.csv"
    for seat, expected in ((ben, ["Cormorant"]), (gm, [*VERSIONS, "Dodo"])):
        read = body(client_for(seat).get(sheet))
        assert [text for text in (*VERSIONS, "Dodo") if text in read] == expected
    assert "edited Cormorant" in read_by(ben, "history", q="cormorant")
