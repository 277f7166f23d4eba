import pytest

from resolution.archive import verifying
from resolution.dice import derive
from resolution.dice.check import Finding
from rpgtools.campaigns.models import Entry
from tests.crawl import body
from tests.factories import SeatFactory
from tests.markup import Page
from tests.resolution.archive.archives import as_file, exported, imported
from tests.resolution.posts.helpers import last, preview, say
from tests.table import Table, read_by, words


@pytest.mark.parametrize(
    ("typed", "seen_by", "ben_reads"),
    [
        ("/w GM Psst", "the GM only", False),
        ("/gmroll d6 Psst", "the GM only", False),
        ("/w Wren Psst", "only Ann, Ben and the GM", True),
    ],
)
def test_the_box_says_who_will_see_a_command_and_then_goes_back(table, typed, seen_by, ben_reads):
    cy = SeatFactory(campaign=table.campaign, name="Cy")
    drawn = preview(table, table.ann, typed)
    assert f"Seen by {seen_by}" in words(drawn)
    form = Page(drawn).forms[0]
    sent = table.post(table.ann, form.action, form.pressing("say"))
    assert "Seen by the whole table" in words(sent)
    seats = (table.ann, table.gm, table.ben, cy)
    assert ["Psst" in table.page(seat) for seat in seats] == [True, True, ben_reads, False]
    assert ("A private note" in table.page(table.gm)) == typed.startswith("/w GM")


def test_a_whisper_may_outrun_the_box_but_plain_text_may_not(table):
    public = Page(preview(table, table.ann)).forms[0]
    private = Page(preview(table, table.ann, "/gm Psst")).forms[0]
    answer = table.post(table.ann, private.action, private.pressing("say", message="Psst"))
    assert "is now the whole table" in words(answer)
    table.post(table.ann, public.action, public.pressing("say", message="/gm Psst"))
    assert ["Psst" in table.page(seat) for seat in (table.gm, table.ben)] == [True, False]


@pytest.mark.parametrize(
    ("typed", "audience", "hint"),
    [
        ("/w Ben Psst", "gm", "never adds anyone"),
        ("/w Bob Psst", "table", "Whisper to GM, Ann, Ben, Ox or Wren"),
        ("/sneak Psst", "table", "not a command"),
    ],
)
def test_what_is_held_back_stays_in_the_box(table, typed, audience, hint):
    before = last()
    assert hint in words(preview(table, table.ann, typed, audience))
    answer = say(table, table.ann, typed, audience)
    assert hint in words(answer)
    assert Page(answer).forms[0].values["message"] == [typed]
    assert last() == before


def test_an_emote_and_a_line_that_starts_with_a_slash(table):
    say(table, table.ann, "/me lifts the gate")
    say(table, table.ann, "//roll is for dice")
    assert "Ox lifts the gate" in table.page(table.ben)
    assert " /roll is for dice" in table.page(table.ben)


def test_free_dice_add_up_and_three_sides_are_not_fudge(table, monkeypatch):
    monkeypatch.setattr(derive, "faces_for", lambda seed, sides, count, *_: (3, 1, 3)[:count])
    say(table, table.ann, "/roll 2d3+3dF-d20+10 Luck")
    page = table.get(table.ben, table.url("table"))
    assert "Ox rolls 2d3+3dF−1d20+10 Total 12" in words(page)
    assert 'aria-label="Dice: 3, 1"' in body(page)
    assert 'aria-label="Dice: plus, minus, plus"' in body(page)
    assert "d3: 3 1" in body(table.get(table.ben, table.url("history_csv")))


def test_free_dice_can_be_checked_and_are_no_part_of_statistics(table):
    statistics = read_by(table.gm, "statistics")
    say(table, table.ann, "/roll 2d6+d100")
    say(table, table.ann, "/gmroll 4dF")
    say(table, table.ann, "/roll d6", "chosen", readers=table.ben.uid)
    assert read_by(table.gm, "statistics") == statistics
    rolls = Entry.objects.filter(kind="roll").order_by("pk")
    hashes = [roll.parts.filter(rolled=True).last().data["dice"]["seed"] for roll in rolls]
    assert [table.campaign.seeds.get(hash=each).for_gm for each in hashes] == [False, True, True]
    table.post(table.gm, table.url("disclose"))
    assert "Hold 4 Altered 0" in read_by(table.gm, "dice")
    assert "Hold 2 Altered 0" in read_by(table.ben, "dice")
    archive = exported(table.campaign)
    assert verifying.verify(as_file(archive)).rolls == {Finding.HOLDS: 4}
    assert "Hold 4 Altered 0" in read_by(imported(archive), "dice")


def test_pick_five_has_a_dice_page_for_those_who_have_seen_dice(db):
    court = Table("pickfive")

    def offered():
        pages = (court.get(s, court.url("history")) for s in (court.gm, court.ann, court.ben))
        return [court.url("dice") in body(page) for page in pages]

    assert offered() == [False, False, False]
    say(court, court.ann, "/gmroll d6")
    assert offered() == [True, True, False]
    say(court, court.ann, "/roll d6")
    assert offered() == [True, True, True]
