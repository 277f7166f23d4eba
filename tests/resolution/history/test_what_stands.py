"""After a ruling or a void, in any order, every page of the history tells the same story."""

import csv
import io
import random

import pytest

from resolution.archive import bounds
from resolution.contests import rulings
from rpgtools.campaigns.models import Part
from rpgtools.refusal import Refusal
from tests.crawl import body
from tests.factories import BrawnNPCFactory
from tests.resolution.archive.archives import exported, imported
from tests.resolution.history.helpers import card, reads, shown, unfolded
from tests.table import words


@pytest.fixture
def door(table, dice):
    """Ox fails."""
    dice([1])
    return table.contest(table.gm, [table.ox], title="The door")


def rule(table, contest, winner, said=""):
    table.do(table.gm, rulings.rule_on, contest, winner, said)
    return contest.entry.followers.latest("pk")


def found(table, seat, **query):
    return shown(table.get(seat, table.url("history"), **query))


def row_of(table, entry):
    file = io.StringIO(body(table.get(table.ben, table.url("history_csv"))))
    return next(row for row in csv.DictReader(file) if row["Entry"] == entry.uid)


def story(table, **query):
    return body(table.get(table.ben, table.url("recap_markdown"), **query))


def statistics(table, **query):
    return words(table.get(table.ben, table.url("statistics"), **query))


def test_an_overruled_roll_is_found_by_what_stands(table, door):
    rule(table, door, "success")
    assert found(table, table.ben, outcome="success") == [door.entry.uid]
    assert found(table, table.ben, outcome="success", character=table.ox.uid) == [door.entry.uid]
    assert found(table, table.ben, q="door success", kind="contest") == [door.entry.uid]
    assert found(table, table.ben, outcome="failure") == []
    assert found(table, table.ben, q="failure") == []


def test_an_overruled_roll_shows_what_stands_and_what_was_set_aside(table, door):
    rule(table, door, "success")
    said = reads(table, table.ben, door.entry)
    assert "The door Success" in said
    assert said.endswith("Set aside: Failure By the GM’s ruling")
    row = row_of(table, door.entry)
    assert (row["Result"], row["Set aside"]) == ("Success, By the GM’s ruling", "Failure")


def test_what_was_logged_stays_as_it_was(table, door):
    logged = door.entry.parts.order_by("pk").values_list("data", "outcome")
    before = list(logged)
    rule(table, door, "success")
    assert list(logged.all()) == before


def test_a_ruling_names_its_roll(table, door):
    ruling = rule(table, door, "success")
    assert row_of(table, ruling)["Title"] == "The GM rules on “The door” — Ox: Brawn"


def test_voiding_a_ruling_brings_the_roll_back(table, door):
    table.do(table.gm, rulings.void, rule(table, door, "success"))
    assert found(table, table.ben, outcome="failure") == [door.entry.uid]
    assert found(table, table.ben, q="failure") == [door.entry.uid]
    assert row_of(table, door.entry)["Result"] == "Failure"


def test_a_void_roll_has_no_outcome_but_its_words_can_be_found(table, door):
    table.do(table.gm, rulings.void, door.entry)
    assert found(table, table.ben, outcome="failure") == []
    assert found(table, table.ben, q="door", kind="contest") == [door.entry.uid]


def test_a_later_ruling_overrules_an_earlier_one(table, door):
    first = rule(table, door, "success", "It gives way.")
    rule(table, door, "tie", "It sticks halfway.")
    assert row_of(table, first)["Result"] == "Overruled"
    assert found(table, table.ben, q="success") == []
    assert "It gives way" not in story(table)
    assert "*Stalemate.*\n\n- **By the GM’s ruling** — It sticks halfway." in story(table)


def test_a_ruling_in_a_later_game_session_counts_in_its_rolls(table, door):
    table.end_session("One")
    first, second = door.entry.session.uid, rule(table, door, "success", "It gives.").session.uid
    assert "Ox 1 succeeded" in statistics(table, session=first)
    assert "Wins and losses" not in statistics(table, session=second)
    assert "Ox 1 succeeded" in statistics(table)
    assert "*Success.*\n\n- **By the GM’s ruling** — It gives." in story(table, session=first)
    assert "**The GM rules on “The door”**" in story(table, session=second)


def test_an_overruled_duel_names_the_winner_as_each_reader_knows_them(table, dice):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo")
    dice([1], [6])
    duel = table.contest(table.gm, [table.wren, luke])
    rule(table, duel, table.wren.uid)
    assert "You win" in reads(table, table.ben, duel.entry)
    assert "Wren wins" in table.history(table.ben, kind="contest")
    assert "Set aside: Rinaldo wins" in table.history(table.ben, kind="contest")
    rule(table, duel, "tie")
    assert found(table, table.ben, outcome="tie", character=luke.alias_uid) == [duel.entry.uid]
    assert found(table, table.gm, outcome="tie", character=luke.uid) == [duel.entry.uid]
    assert "Luke" not in table.history(table.ben)


def test_a_ruling_on_a_blind_roll_shows_only_once_that_is_revealed(table, dice):
    dice([1])
    blind = table.contest(table.gm, [table.ox], blind=True)
    before = table.history(table.ann)
    rule(table, blind, "success")
    assert table.history(table.ann) == before
    assert found(table, table.ann, q="ruling") == []
    table.do(table.gm, rulings.reveal, blind.entry)
    assert found(table, table.ann, outcome="success") == [blind.entry.uid]
    assert "Ox: Brawn Success" in reads(table, table.ann, blind.entry)
    assert "The GM reveals “Ox: Brawn — Success”" in body(
        table.get(table.ann, table.url("history_csv"))
    )


def test_an_open_page_redraws_the_roll_on_a_ruling_and_on_its_void(table, door):
    def heard(after):
        return unfolded(
            card(table.get(table.ben, table.url("stream"), after=after.uid), door.entry)
        )

    ruling = rule(table, door, "success")
    assert "By the GM’s ruling" in heard(after=door.entry)
    table.do(table.gm, rulings.void, ruling)
    assert "The door Failure" in heard(after=ruling)
    assert heard(after=ruling).endswith("Void: By the GM’s ruling Success Void")


def test_two_scenes_of_one_name_stay_two_in_markdown(table):
    for said in ("First", "Second"):
        table.scene("The road")
        table.say(table.ann, said)
    assert story(table).count("## The road") == 2


@pytest.mark.parametrize("seed", range(2))
def test_in_any_order_the_marks_agree_with_the_contests_and_survive_an_archive(table, seed):
    pick = random.Random(seed).choice
    lurker = BrawnNPCFactory(campaign=table.campaign, name="Lurker", hidden=True)
    casts = [[table.ox], [table.ox, table.wren], [lurker, table.wren]]
    contests = [table.contest(table.gm, cast) for cast in casts * 2]
    for _ in range(14):
        contest = pick(contests)
        contest.refresh_from_db()
        voidable = contest.entry.followers.filter(kind="ruling", voided=False).order_by("pk")
        if contest.progress == "void":
            table.end_session("")
        elif voidable and pick([True, False]):
            table.do(table.gm, rulings.void, pick([*voidable, contest.entry]))
        else:
            rule(table, contest, pick(rulings.choices_for(contest))[0])

    for contest in table.campaign.contests.all():
        parts = Part.objects.visible_to(table.gm).filter(entry=contest.entry).exclude(standing="")
        sides = contest.sides.values_list("character__uid", "outcome")
        expected = {} if contest.progress == "void" else dict(sides)
        assert dict(parts.values_list("subject", "standing")) == expected
    marks = Part.objects.order_by("pk").values_list("standing", "revised", "folded")
    copy = imported(exported(table.campaign)).campaign
    assert list(marks.filter(campaign=copy)) == list(marks.filter(campaign=table.campaign))


def test_an_archive_cannot_hang_sequels_without_end_on_one_entry(table, door, monkeypatch):
    monkeypatch.setattr(bounds, "SEQUELS", 1)
    for outcome in ("success", "tie"):
        rule(table, door, outcome)
    with pytest.raises(Refusal, match="1 entries at most follow from one"):
        imported(exported(table.campaign))
