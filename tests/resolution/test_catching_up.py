"""Read marks, unread counts, what waits, and "Previously…"."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters import services as sheets
from resolution.contests import rulings
from resolution.contests.services import ask
from resolution.demo.scripted import spec_for
from resolution.posts import changes, services
from resolution.posts.speakers import NARRATOR
from resolution.scenes import sharing
from rpgtools.campaigns import read_marks, side_scenes, unread
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, only
from rpgtools.campaigns.models import Entry, Reader, ReadMark
from tests.crawl import body
from tests.factories import BrawnNPCFactory, SeatFactory
from tests.markup import Page
from tests.resolution.archive.archives import exported, imported
from tests.table import words


@pytest.fixture(autouse=True)
def all_read(table):
    for seat in (table.gm, table.ann, table.ben):
        read_marks.start_read(seat)


def new(seat):
    return unread.of(seat).label


def state(table, seat):
    return table.get(seat, table.url("unread")).json()


def read(table, seat, entry, as_of=None):
    as_of = as_of or state(table, seat)["asOf"]
    return table.post(seat, table.url("unread"), entry=entry.uid, as_of=as_of)


def home(table, seat):
    return table.client(seat).get(reverse("home"))


def test_an_approval_is_not_unread_but_a_reopening_is(table):
    table.do(table.gm, sheets.approve, table.ox)
    assert "sheet is approved" in table.page(table.ann)
    assert new(table.ann) == ""
    table.do(table.gm, sheets.reopen, table.ox)
    assert new(table.ann) == "1"


def test_the_home_page_and_the_title_count_what_others_have_written(table):
    said = [table.say(table.gm, f"Word {number}") for number in range(3)]
    table.say(table.ann, "My own")
    table.say(table.gm, "Hush", only(table.ben))
    assert "The Test 3 new" in words(home(table, table.ann))
    assert table.page(table.ann).startswith("(3) Table")
    assert new(table.ann) == "3"  # fetching a page is not reading it
    assert read(table, table.ann, said[1]).json()["first"] == said[2].uid
    assert (new(table.ann), new(table.ben), new(table.gm)) == ("1", "5", "1")
    read(table, table.ann, said[2])
    assert not re.search(r"\d new", words(home(table, table.ann)))


def test_a_mark_that_arrives_late_or_twice_takes_nothing_back(table):
    first, second = table.say(table.gm, "One"), table.say(table.gm, "Two")
    for entry in (second, first, first):
        assert read(table, table.ann, entry).status_code == 200
        assert new(table.ann) == ""


def test_edits_and_retractions_never_count(table):
    post = table.say(table.ben, "Hello")
    read(table, table.ann, post)
    table.do(table.ben, changes.edit, post, "Hello again")
    table.do(table.ben, changes.retract, post)
    assert (new(table.ann), new(table.gm)) == ("", "1")


def test_a_roll_and_what_sits_on_it_are_one_thing_until_the_roll_is_read(table):
    contest = table.contest(table.gm, [table.ox])
    table.do(table.gm, rulings.void, contest.entry)
    assert new(table.ben) == "1"
    assert (
        read(table, table.ben, contest.entry).json()["first"] == contest.entry.followers.get().uid
    )


def test_an_old_secret_is_new_once_it_is_revealed(table):
    secret = table.say(table.gm, "The butler", GM_ONLY)
    read(table, table.ann, table.say(table.gm, "Later"))
    table.do(table.gm, rulings.reveal, secret)
    assert new(table.ann) == "1"


def test_the_table_opens_at_a_line_above_the_first_unread_however_far_back(table):
    read(table, table.ann, table.say(table.gm, "Old news"))
    for number in range(unread.MOST + 2):
        table.say(table.gm, f"Word {number}.")
    page = table.page(table.ann)
    assert page.startswith("(99+) Table")
    assert page.index("Old news") < page.index("New since") < page.index("Word 0.")
    assert "New since" not in table.page(table.gm)


def test_each_scene_has_its_own_mark_and_home_leads_to_the_first_unread(table):
    cellar = table.side_scene("The cellar", table.ann)
    whisper = table.say(table.inside(cellar, table.gm), "Psst")
    aloud = table.say(table.gm, "Aloud")
    assert f'href="{table.url("table")}?{cellar.query}#story"' in body(home(table, table.ann))
    assert state(table, table.ann)["others"] == {cellar.uid: [2, False]}
    assert "The cellar with Ann 2 new" in words(table.get(table.ann, table.url("side_scenes")))
    read(table, table.ann, aloud)
    assert new(table.ann) == "2"
    assert read(table, table.ann, whisper).status_code == 404  # it is not in the table's log
    read(table, table.inside(cellar, table.ann), whisper)
    assert new(table.ann) == ""


def test_an_outsider_learns_nothing_of_a_side_scene(table):
    def seen():
        return state(table, table.ben), words(home(table, table.ben)), table.page(table.ben)

    before = seen()
    cellar = table.side_scene("The cellar", table.ann)
    whisper = table.say(table.inside(cellar, table.gm), "Psst")
    assert new(table.ann) == "2"
    assert seen() == before
    guess = Entry(uid="a" * 16)
    assert [read(table, table.ben, entry).status_code for entry in (whisper, guess)] == [404, 404]


def test_what_went_before_is_new_to_a_newcomer_once_it_is_shared(table):
    cellar = table.side_scene("The cellar", table.ann)
    gm = table.inside(cellar, table.gm)
    early = table.say(gm, "Before Ben")
    table.do(gm, side_scenes.add_member, table.ben)
    ben, latest = table.inside(cellar, table.ben), table.say(gm, "With Ben")
    assert new(ben) == "2"
    before_sharing = read(table, ben, latest).json()["asOf"]
    table.do(gm, side_scenes.share_past, table.ben)
    assert new(ben) == "3"  # the opening, the early post and the news of it
    read(table, ben, latest, before_sharing)
    assert new(ben) == "3"
    page = table.page(ben)
    assert page.index("New since") < page.index("Before Ben")
    read(table, ben, early)
    assert new(ben) == "1"


def test_a_shared_scene_is_new_only_in_what_each_seat_had_missed(table):
    cellar = table.side_scene("The cellar", table.ann)
    gm, ann = table.inside(cellar, table.gm), table.inside(cellar, table.ann)
    table.do(gm, side_scenes.remove_member, table.ann)
    table.say(gm, "Behind her back")
    table.do(gm, side_scenes.add_member, table.ann)
    read(table, ann, table.say(gm, "Welcome back"))
    table.do(gm, sharing.share)
    # For both: the end of the scene, and that it is shared, there and at the table.
    assert (new(table.ann), new(table.ben)) == (str(1 + 3), str(5 + 3))
    assert f'href="{table.url("table")}#story"' in body(home(table, table.ben))


def test_view_as_marks_nothing(table):
    post = table.say(table.gm, "Hello")
    viewing = f"{table.url('unread')}?as={table.ann.uid}"
    before = list(ReadMark.objects.values())
    sent = table.post(table.gm, viewing, entry=post.uid, as_of=state(table, table.gm)["asOf"])
    assert "read-only" in words(sent)
    assert list(ReadMark.objects.values()) == before


@pytest.mark.parametrize("as_of", ["soon", "\x00", "a" * 5_000])
def test_a_mark_that_names_no_entry_is_refused(table, as_of):
    assert read(table, table.ann, table.say(table.gm, "Hello"), as_of).status_code in (400, 404)
    assert new(table.ann) == "1"


def test_newcomers_and_imports_start_read(table):
    cellar = table.side_scene("The cellar", table.ann)
    table.say(table.inside(cellar, table.gm), "Psst")
    table.say(table.ben, "Hello")
    assert new(SeatFactory(campaign=table.campaign)) == ""
    copy = imported(exported(table.campaign)).campaign
    assert {new(seat) for seat in copy.seats.all()} == {""}


def bury(entry, times):
    columns = Entry.objects.filter(pk=entry.pk).values()[0]
    del columns["id"], columns["uid"]
    copies = Entry.objects.bulk_create(Entry(**columns) for _ in range(times))
    seats = list(entry.readers.values_list("seat", flat=True))
    Reader.objects.bulk_create(Reader(entry=copy, seat_id=pk) for copy in copies for pk in seats)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's own steps")
def test_counting_takes_no_more_work_in_a_long_log(table):
    def steps(seat):
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 100)
        try:
            with CaptureQueriesContext(connection) as made:
                unread.of(seat)
        finally:
            connection.connection.set_progress_handler(None, 0)
        return len(counted), len(made)

    cat = SeatFactory(campaign=table.campaign)
    gm = table.inside(table.side_scene("The cellar", table.ann, cat), table.gm)
    table.do(gm, side_scenes.remove_member, cat)
    aloud, whisper = table.say(table.gm, "Aloud"), table.say(gm, "Psst")
    costs = []
    for times in (200, 1_000):
        bury(aloud, times)
        read_marks.start_read(table.ben)  # who then has only another's scene after his mark
        bury(whisper, times)
        costs.append([cost for seat in (table.ann, table.ben, cat) for cost in steps(seat)])
    assert all(large <= small * 1.1 + 2 for small, large in zip(*costs, strict=True)), costs


def test_the_home_page_says_where_something_waits(table):
    cellar = table.side_scene("The cellar", table.ann)
    gm = table.inside(cellar, table.gm)
    (request,) = table.do(gm, lambda act: ask(act, spec_for(act.seat, [table.ox])))
    assert "Something waits for you in “ The cellar ”" in words(home(table, table.ann))
    assert state(table, table.ann)["asks"] == [request.uid]
    for seat in (table.ben, table.gm):
        assert "for you" not in words(home(table, seat))
    table.answer(table.inside(cellar, table.ann), request)
    assert "for you" not in words(home(table, table.ann))
    table.say(table.ben, "A note", only(table.ben))
    troll = BrawnNPCFactory(campaign=table.campaign, name="Troll")
    table.contest(table.ben, [table.wren, troll])
    assert "2 things wait for you at the table" in words(home(table, table.gm))


def summary_form(table):
    offer = Page(table.get(table.gm, table.url("table"))).fragments
    (address,) = (each for each in offer if "/previously/" in each)
    return Page(table.get(table.gm, address, htmx=True)).form_with("publish")


def greeting(table, seat):
    found = re.search(
        r'<form id="greeting".*?</form>', body(table.get(seat, table.url("table"))), re.S
    )
    return found and found[0]


def test_a_summary_starts_from_public_scenes_and_the_results_that_stand(table, dice):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo", brawn=1)
    dice([1], [6], [1])
    table.scene("The *gate*")
    table.do(table.gm, services.say, "A spy watches.", GM_ONLY, NARRATOR)
    table.say(table.ann, "Pizza?")
    for text in ("It is *shut*.\n\nRain falls.", "Time passes."):
        table.do(table.gm, services.say, text, TABLE, NARRATOR)
    door = table.contest(table.gm, [table.ox], title="The door")
    table.do(table.gm, rulings.rule_on, door, "success", "It gives.", "Rotten")
    table.contest(table.gm, [table.wren, luke])
    table.do(table.gm, rulings.void, table.contest(table.gm, [table.ox], title="Mistake").entry)
    table.contest(table.gm, [table.ox], title="Hush", audience=GM_ONLY)
    table.contest(table.gm, [table.ox], title="Blind", blind=True)
    cellar = table.side_scene("The cellar", table.ann)
    table.contest(table.inside(cellar, table.gm), [table.ox], title="Aside")
    table.end_session("One")
    assert summary_form(table).values["summary"] == [
        "**The \\*gate\\***\n\n"
        "It is *shut*.\n\n"
        "- The door — Success. It gives.\n"
        "- Wren against Rinaldo: Brawn — Wren wins."
    ]


def test_a_summary_greets_each_player_until_they_put_it_away(table):
    table.end_session("One")
    form = summary_form(table)
    assert table.post(table.gm, form.action, summary=" ", do="publish").status_code == 422
    table.post(table.gm, form.action, summary="We **fled**.", do="publish")
    assert "Sum it up" not in table.page(table.gm)
    post = table.campaign.entries.latest("pk")
    read(table, table.ann, post)  # she was still at the table
    assert "We <strong>fled</strong>." in greeting(table, table.ann)
    table.post(table.ann, table.url("put_away", post.uid), do="read")
    assert greeting(table, table.ann) is None
    table.do(table.gm, changes.edit, post, "We withdrew.")
    assert "We withdrew." in greeting(table, table.ben)
    table.do(table.gm, changes.retract, post)
    assert greeting(table, table.ben) is None


def test_a_summary_can_be_declined_written_later_and_goes_out_of_date(table):
    table.say(table.gm, "Once")
    table.end_session("One")
    form = summary_form(table)
    offer = Page(table.get(table.gm, table.url("table"))).form_with("decline")
    table.post(table.gm, offer.action, do="decline")
    assert "Sum it up" not in table.page(table.gm)
    assert form.action in Page(table.get(table.gm, table.url("recap"))).fragments
    table.post(table.gm, form.action, summary="Once", do="publish")
    assert greeting(table, table.ann)
    table.end_session("Two")
    assert greeting(table, table.ann) is None
    assert "has ended since" in words(
        table.post(table.gm, form.action, summary="Late", do="publish")
    )
