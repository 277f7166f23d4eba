import re

import pytest

from characters import disclosure
from resolution.contests import rulings
from resolution.dice.derive import Throw
from resolution.history import chance
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Reach
from rpgtools.campaigns.words import Words
from tests.factories import BrawnNPCFactory
from tests.resolution.history.helpers import log
from tests.table import words


def page(table, seat, **query):
    return words(table.get(seat, table.url("statistics"), **query))


def thrown(*faces, sides=6, typed=False):
    return Throw(sides, len(faces), False, faces, seed="" if typed else "hash").stored()


def test_an_empty_campaign_says_what_to_do(table):
    assert "nothing to count yet" in page(table, table.ann)
    assert "no such game session" in page(table, table.ann, session="x")


def test_voided_and_typed_in_dice_are_kept_apart(table):
    log(table, Words(dice=thrown(1, 1, 2, 6, 6, 6)))
    log(table, Words(dice=thrown(1, 3, typed=True)))
    table.do(table.gm, rulings.void, log(table, Words(dice=thrown(2, 2, 2))))
    said = page(table, table.ann)
    assert "Rolled Expected Typed in Voided 1 2 1.0 1 0 2 1 1.0 0 3 3 0 1.0 1 0" in said
    assert "Too few rolls to tell: it takes 30 dice, and there are 6 so far" in said


def test_enough_dice_are_judged(table):
    log(table, Words(dice=thrown(*[1, 2, 3, 4, 5, 6] * 5)))
    assert "Nothing unusual" in page(table, table.ann)
    first = table.campaign.session
    table.end_session("Fair")
    log(table, Words(dice=thrown(*[6] * 30)))
    assert "less than 1 time in 1,000" in page(table, table.ann)
    assert "Nothing unusual" in page(table, table.ann, session=first.uid)


def test_luck_counts_the_dice_against_the_odds_that_a_seat_may_know(table):
    def roll(outcome, **throw):
        private = {"reach": Reach.SEAT, "seat": table.ann, "subject": table.ox.uid}
        result = Words(subject=table.ox.uid, outcome=outcome)
        return log(table, result, Words(dice=thrown(5, **throw), chance=0.25, **private))

    roll("success")
    roll("failure")
    roll("success", typed=True)
    table.do(table.gm, rulings.void, roll("success"))
    assert "Ox +0.5 in 2 rolls · Too few rolls to tell" in page(table, table.ann)
    for _ in range(12):
        roll("win")
    assert "Ox +9.5 in 14 rolls · Lucky ← Worse Ordinary luck" in page(table, table.gm)
    assert "Expected Ox 14 13 3.5" in page(table, table.ann)
    assert "Luck" not in page(table, table.ben)


def test_twists_are_totals_of_fudge_dice(table):
    for faces in [(3, 3), (3, 3), (1, 2)]:
        log(table, Words(subject=table.wren.uid, dice=thrown(*faces, sides=3)))
    said = page(table, table.ann)
    assert "Expected −2 0 0.3 −1 1 0.7 0 0 1.0 +1 0 0.7 +2 2 0.3" in said
    assert "it takes 45 twists, and there are 3" in said
    assert "Wren +3 in 3 rolls" in said


def test_a_ruling_supersedes_its_contest_until_it_is_voided(table, dice):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo")
    dice([6], [1])
    contest = table.contest(table.gm, [table.ox, luke])
    assert "Ox 1 won Rinaldo 1 lost" in page(table, table.ben)
    table.do(table.gm, rulings.rule_on, contest, luke.uid)
    assert "Ox 1 lost Rinaldo 1 won" in page(table, table.ben)
    with table.changing(luke) as act:
        disclosure.unmask(act, luke)
    assert "Ox 1 lost Luke 1 won" in page(table, table.gm)
    assert "Ox 1 lost Luke (was Rinaldo) 1 won" in page(table, table.ben)
    table.do(table.gm, rulings.void, contest.entry.followers.get())
    assert "Ox 1 won Luke 1 lost" in page(table, table.gm)
    table.do(table.gm, rulings.void, contest.entry)
    assert "Wins and losses" not in page(table, table.gm)


def test_secrets_change_nothing_for_a_player(table):
    table.contest(table.ann, [table.ox])
    before = page(table, table.ann)
    spy = BrawnNPCFactory(campaign=table.campaign, name="Spy", hidden=True)
    table.contest(table.gm, [spy, table.ox], audience=GM_ONLY)
    table.contest(table.gm, [table.ox], blind=True)
    assert "Spy" in page(table, table.gm)
    assert page(table, table.ann) == before


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (13.277, 4, 0.01), (11.070, 5, 0.05), (4.351, 5, 0.5)],
)
def test_the_chi_squared_tail_matches_the_tables(statistic, freedom, tail):
    assert chance.chi_squared_tail(statistic, freedom) == pytest.approx(tail, abs=1e-4)


def test_luck_and_faces_stay_folded_until_they_can_say_something(table):
    def opened():
        markup = table.get(table.ann, table.url("statistics")).content.decode()
        folds = re.findall(r'<details id="(luck|faces-6)"([^>]*)>', markup)
        return {name: "open" in attributes for name, attributes in folds}

    def roll(times):
        for _ in range(times):
            result = Words(subject=table.ox.uid, outcome="success")
            log(table, result, Words(subject=table.ox.uid, dice=thrown(5, 1), chance=0.5))

    roll(9)
    assert opened() == {"luck": False, "faces-6": False}
    roll(1)
    assert opened() == {"luck": True, "faces-6": False}
    roll(5)
    assert opened() == {"luck": True, "faces-6": True}
