from dataclasses import replace
from itertools import product

import pytest

from characters.arabian.rules import build, gear
from characters.arabian.rules.examples import EXAMPLES
from characters.arabian.rules.house import HOUSE
from characters.arabian.rules.sheet import (
    Advantage,
    AdvantageType,
    Function,
    Item,
    Property,
    Scale,
    Sheet,
    Specialization,
)
from tests.characters.arabian.sheets import ASSASSIN, assassin, faults


def instead_of(name, *others):
    kept = (each for each in ASSASSIN.specializations if each.name != name)
    return assassin(specializations=(*kept, *others))


def advantages(*labels):
    return tuple(
        Advantage(f"Knack {n}", AdvantageType(label.split()[1]), Scale(label.split()[0]))
        for n, label in enumerate(labels)
    )


def kit(combat, non_combat):
    ranks = [(True, combat), (False, non_combat)]
    return tuple(Item(f"Thing {c}", c, "", (Property("Good", n),)) for c, n in ranks if n)


def test_each_vocation_has_a_flawless_ready_made_character():
    assert [each.sheet.vocation for each in EXAMPLES] == [v.name for v in HOUSE.vocations]
    assert [build.problems(each.sheet) for each in EXAMPLES] == [[]] * 4


def test_a_blank_sheet_is_told_what_each_step_lacks():
    steps = [problem.step for problem in build.problems(Sheet())]
    assert steps == ["functions", "specializations", "vocation", "advantages"]


def test_only_the_three_arrays_are_accepted():
    accepted = {
        tuple(sorted(ranks))
        for ranks in product((1, 2, 3, 4), repeat=6)
        if build.array_of(Sheet(dict(zip(Function, ranks, strict=True))))
    }
    assert accepted == {(1, 1, 2, 2, 3, 3), (1, 1, 1, 3, 3, 3), (2,) * 6}
    sheet = assassin(functions={**ASSASSIN.functions, Function.FIGHT: 4})
    assert "4, 3, 2, 2, 1, 1 match no array" in faults(sheet)[0]


def test_constitution_2_takes_exactly_two_rank_1_specializations():
    recover, strength = (Specialization(n, Function.CONSTITUTION) for n in ("Recover", "Strength"))
    rule = "Constitution starts at rank 2, so it takes 2 Specializations"
    assert faults(instead_of("Recover")) == [f"{rule}; choose 1 more."]
    assert faults(instead_of("Recover", recover, strength)) == [f"{rule}; remove 1."]
    assert faults(instead_of("Recover", replace(recover, rank=2))) == [
        "Specializations start at rank 1; lower Recover to 1."
    ]


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("stamina", "must differ"),
        ("Swords", "a Specialization of Fight, not of Constitution"),
        ("Forgery", "only with the Assassin Vocation"),
    ],
)
def test_a_specialization_is_distinct_and_in_its_own_place(name, fault):
    [found] = faults(instead_of("Recover", Specialization(name, Function.CONSTITUTION)))
    assert fault in found


def test_an_invented_specialization_is_legal_and_flagged_until_approved():
    invented = Specialization("Fasting", Function.CONSTITUTION)
    [flag] = build.problems(instead_of("Recover", invented))
    assert flag.advice
    assert "GM's approval" in flag.message
    assert build.problems(instead_of("Recover", replace(invented, approved=True))) == []


def test_the_vocation_gives_two_specializations_from_its_own_list():
    assert "choose 1 more" in faults(instead_of("Poisons"))[0]
    assert "Omens is not on" in faults(instead_of("Poisons", Specialization("Omens", None)))[0]
    assert any("“Pirate” is not among" in each for each in faults(assassin(vocation="Pirate")))


def test_starting_advantages_are_one_of_each_type_and_one_of_each_scale():
    kinds = ["major passive", "minor passive", "major active", "minor active"]
    legal = {
        frozenset(pair)
        for pair in product(kinds, repeat=2)
        if not faults(assassin(advantages=advantages(*pair)))
    }
    assert legal == {
        frozenset({"major passive", "minor active"}),
        frozenset({"minor passive", "major active"}),
    }


def test_a_vocation_may_add_advantages_but_not_a_fourth_of_a_kind():
    lists = replace(HOUSE, vocations=(replace(HOUSE.vocations[0], extra_major=3),))
    assert "starts with 5 Advantages; write 3 more" in faults(ASSASSIN, lists)[0]
    some = advantages("minor passive", "major passive", *["major active"] * 3)
    assert faults(assassin(advantages=some), lists) == []
    four = advantages("minor passive", *["major active"] * 4)
    assert faults(assassin(advantages=four), lists) == [
        "A character has three Major Active Advantages at most."
    ]


def test_an_item_costs_one_point_per_rank_and_needs_a_property():
    assert Item("Knife", True, "Knives", (Property("Concealed", 2), Property("Poisoned"))).cost == 3
    assert "needs a property" in faults(assassin(gear=(Item("Stick", True),)))[0]


def test_overspend_of_reserved_points_must_fit_in_the_free_ones():
    """The Assassin has 2 combat, 1 non-combat and 2 free."""
    legal = {pair for pair in product(range(7), repeat=2) if not faults(assassin(gear=kit(*pair)))}
    most_non_combat = {0: 3, 1: 3, 2: 3, 3: 2, 4: 1}
    assert legal == {(c, n) for c, most in most_non_combat.items() for n in range(most + 1)}


def test_gear_from_the_gm_costs_nothing_and_a_second_knife_is_told_apart():
    sheet = gear.give(ASSASSIN, HOUSE.gear[0])
    assert sheet.gear[-1].name == "Knife (2)"
    assert faults(sheet) == []


def test_training_follows_the_stored_link_and_never_the_name():
    assert ASSASSIN.trained_with(Item("Letter opener", True, "Knives"))
    assert not ASSASSIN.trained_with(Item("Knives", True))
    assert not ASSASSIN.trained_with(Item("Knife", True, "Swords"))
