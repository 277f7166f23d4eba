from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.notamber.rules import TIERS, Options, Sheet, Stat, problems, tier_value

THREE = ("Cat burglar", "Raised at court", "Never forgets a debt")


def pc(*stats, **fields):
    stats = dict(zip(Stat, stats or (7, 5, 5, 3), strict=True))
    return replace(Sheet(stats, THREE), **fields)


def said(sheet, **options):
    return [problem.message for problem in problems(sheet, Options(**options))]


def test_each_stat_has_its_suit():
    assert [stat.label for stat in Stat] == ["Fire ♠", "Air ♦", "Water ♥", "Earth ♣"]


def test_all_twelve_points_may_go_on_one_stat():
    assert said(pc(14, 2, 2, 2)) == []


@pytest.mark.parametrize(
    ("stats", "message"),
    [
        ((5, 5, 5, 6), "1 point over the budget of 12; lower a stat."),
        ((1, 7, 6, 6), "Fire ♠ is 1, but every stat starts at 2; raise it."),
        ((4, 4, 4, 4), "4 points left: a finished sheet spends all 12; raise a stat."),
    ],
)
def test_illegal_stats_are_named(stats, message):
    assert said(pc(*stats))[0] == message


@given(st.tuples(*[st.integers(0, 9)] * 3), st.integers(19, 21))
def test_stats_are_legal_just_when_they_make_twenty_with_none_below_two(three, total):
    stats = (*three, total - sum(three))
    assert (said(pc(*stats)) == []) == (total == 20 and min(stats) >= 2)


def test_a_campaign_sets_the_budget_and_a_cap():
    assert said(pc(4, 4, 4, 4), points=8) == []
    assert said(pc(), cap=7) == []
    [problem] = problems(pc(), Options(cap=6))
    assert (problem.step, problem.field) == ("stats", "fire")
    assert "caps stats at 6; lower it by 1" in problem.message


@pytest.mark.parametrize(
    ("descriptors", "fix"),
    [(THREE[:1], "write 2 more"), ((*THREE, "Tall"), "remove 1"), (("A", "B", " a"), "twice")],
)
def test_exactly_three_distinct_descriptors(descriptors, fix):
    [message] = said(pc(descriptors=descriptors))
    assert fix in message


def test_bad_stuff_needs_the_option_and_is_never_required():
    assert "it is off" in said(pc(bad_stuff="Cursed"))[0]
    assert said(pc(bad_stuff="Cursed"), bad_stuff=True) == []
    assert said(pc(), bad_stuff=True) == []
    assert "twice" in said(pc(bad_stuff="cat burglar"), bad_stuff=True)[0]


def test_the_tier_limits_an_npcs_descriptors():
    assert said(Sheet(descriptors=THREE, tier=3)) == []
    assert said(Sheet(descriptors=THREE, tier=2)) == [
        "A tier 2 NPC has at most 2 descriptors; remove 1 or raise the tier."
    ]
    assert "Tiers run from 0 to 5" in said(Sheet(tier=6))[0]


def test_npc_stats_are_optional_and_have_no_budget_or_cap():
    assert said(Sheet(tier=0)) == []
    assert said(Sheet({Stat.EARTH: 40}, tier=5), cap=6) == []
    assert "below 0" in said(Sheet({Stat.EARTH: -1}, tier=5))[0]


def test_npcs_take_no_bad_stuff():
    assert "Only player characters" in said(Sheet(bad_stuff="Vain", tier=2), bad_stuff=True)[0]


def test_the_full_value_of_each_tier():
    assert [tier_value(tier) for tier in TIERS] == [0, 1, 3, 6, 10, 15]
