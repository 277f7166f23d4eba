from dataclasses import replace
from itertools import combinations

import pytest

from characters.pickfive.rules import (
    ATTRIBUTES,
    EXAMPLES,
    Rating,
    Scale,
    Sheet,
    holding,
    pick_named,
)
from resolution.pickfive.rules import Standing, Step, judge, rank, standing

SHEETS = {example.name: example.sheet for example in EXAMPLES}
WARFARE = pick_named("Warfare")
SLOT_SETS = [slots for size in range(6) for slots in combinations(range(1, 6), size)]


def on(name, *ground):
    return standing(name, SHEETS[name], map(pick_named, ground))


def at(slots, name="A"):
    return Standing(name, Rating((WARFARE,), slots))


def test_the_weights_of_the_examples():
    assert {name: [on(name, a.name).rating.weight for a in ATTRIBUTES] for name in SHEETS} == {
        "Corwin": [0, 0, 43, 52],
        "Benedict": [0, 0, 0, 95],
        "Bleys": [28, 0, 0, 46],
        "Fiona": [71, 0, 0, 0],
        "Merlin": [0, 0, 0, 0],
        "Luke": [0, 22, 0, 21],
        "Mandor": [22, 0, 0, 0],
        "Dalt": [0, 28, 24, 22],
    }


@pytest.mark.parametrize(
    ("first", "second", "weights", "winner", "step", "reason"),
    [
        ((1,), (4, 5), [28, 41], 1, Step.COUNT, "B beats A on count: 2 picks against 1."),
        ((3, 4, 5), (1, 2), [63, 52], 0, Step.COUNT, "A beats B on count: 3 picks against 2."),
        ((1, 5), (2, 3), [48, 46], 0, Step.BEST_SLOT, "on best slot: #1 against #2."),
        ((1, 2), (1, 5), [52, 48], 0, Step.WEIGHTS, "on a later slot"),
        ((5,), (), [20, 0], 0, Step.COUNT, "1 pick against none."),
    ],
)
def test_each_step_decides_in_turn(first, second, weights, winner, step, reason):
    verdict = judge([at(first), at(second, "B")])
    assert [each.rating.weight for each in verdict.standings] == weights
    assert (verdict.winner, verdict.step) == (winner, step)
    assert reason in verdict.reason


def test_the_strict_tie_break_stops_at_the_best_slot():
    verdict = judge([at((1, 2)), at((1, 5))], strict=True)
    assert (verdict.winner, verdict.step) == (None, None)


def test_the_weights_break_all_34_ties_and_reverse_nothing():
    pairs = [(at(a), at(b)) for a, b in combinations(SLOT_SETS, 2)]
    strict = [judge(pair, strict=True).winner for pair in pairs]
    heavier = [int(b.rating.weight > a.rating.weight) for a, b in pairs]
    assert (len(pairs), strict.count(None)) == (496, 34)
    assert [judge(pair).winner for pair in pairs] == heavier
    assert all(
        by_steps in (None, by_weight) for by_steps, by_weight in zip(strict, heavier, strict=True)
    )
    assert len({at(slots).rating.weight for slots in SLOT_SETS}) == 32


def test_the_examples_tie_43_times_in_112():
    winners = [
        judge([on(a, attribute.name), on(b, attribute.name)]).winner
        for a, b in combinations(SHEETS, 2)
        for attribute in ATTRIBUTES
    ]
    assert (len(winners), winners.count(None)) == (112, 43)


def test_the_warfare_ladder():
    standings = [on(name, "Warfare") for name in SHEETS]
    ladder = [[standings[index].name for index in place] for place in rank(standings)]
    assert ladder == [
        ["Benedict"],
        ["Corwin"],
        ["Bleys"],
        ["Dalt"],
        ["Luke"],
        ["Fiona", "Merlin", "Mandor"],
    ]
    assert on("Fiona", "Warfare").working == "Warfare: unranked"


def test_neither_has_psyche():
    verdict = judge([on("Corwin", "Psyche"), on("Benedict", "Psyche")])
    assert verdict.winner is None
    assert verdict.reason == "Corwin and Benedict are evenly matched."


def test_several_attributes_are_pooled():
    verdict = judge([on("Corwin", "STR", "END"), on("Dalt", "STR", "END")])
    assert verdict.winner == 1
    assert [each.working for each in verdict.standings] == [
        "Strength + Endurance at #3 and #4: 2 picks, weight 22 + 21 = 43",
        "Strength + Endurance at #1 and #2: 2 picks, weight 28 + 24 = 52",
    ]


def test_the_sides_may_differ_and_naming_a_thing_twice_adds_nothing():
    assert judge([on("Fiona", "PSY"), on("Corwin", "WAR", "WAR")]).winner == 0


def test_warfare_five_times_weighs_115_and_a_sixth_pick_nothing():
    assert standing("A", Sheet((WARFARE,) * 5), [WARFARE]).rating.weight == 115
    assert standing("A", Sheet((WARFARE,) * 6), [WARFARE]).rating.weight == 115


def test_powers_and_holdings_are_compared_by_slot():
    verdict = judge([on("Corwin", "Pattern"), on("Fiona", "Pattern"), on("Mandor", "Pattern")])
    assert verdict.places == ((1,), (0,), (2,))
    assert [each.working for each in verdict.standings] == [
        "Pattern at #5, basic",
        "Pattern at #2, Advanced",
        "Pattern: doesn't have it",
    ]
    assert standing("Dalt", SHEETS["Dalt"], [holding("WARBAND")]).rating.slots == (5,)


def test_scale_comes_before_the_picks():
    elder = replace(on("Merlin", "WAR"), scale=Scale.ELDER)
    mortal = replace(on("Benedict", "WAR"), scale=Scale.MORTAL)
    verdict = judge([mortal, on("Luke", "WAR"), elder])
    assert (verdict.places, verdict.step) == (((2,), (1,), (0,)), Step.SCALE)


def test_two_against_one_add_nothing_together():
    assert judge([on("Corwin", "WAR"), on("Bleys", "WAR"), on("Benedict", "WAR")]).winner == 2


def test_one_contestant_is_no_contest():
    with pytest.raises(ValueError, match="two contestants"):
        judge([at((1,))])


def test_no_scale_makes_up_for_lacking_the_power():
    elder = replace(on("Mandor", "Pattern"), scale=Scale.ELDER)
    mortal = replace(on("Corwin", "Pattern"), scale=Scale.MORTAL)
    assert judge([elder, mortal]).reason == "Corwin beats Mandor, who doesn't have it."
    assert (
        judge([replace(on("Mandor", "Warband"), scale=Scale.ELDER), on("Luke", "Warband")]).step
        is None
    )
    assert judge([replace(mortal, scale=Scale.ELDER), on("Fiona", "Pattern")]).winner == 0
