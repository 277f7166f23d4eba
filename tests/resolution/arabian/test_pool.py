from dataclasses import replace

import pytest

from characters.arabian.rules.house import Settings
from characters.arabian.rules.sheet import (
    Advantage,
    AdvantageType,
    Condition,
    Function,
    Item,
    Pools,
    Property,
    Scale,
    Sheet,
    Specialization,
)
from resolution.arabian.rules import recovery
from resolution.arabian.rules.dice import Hand, RuleError
from resolution.arabian.rules.odds import chance
from resolution.arabian.rules.outcome import RollOutcome, against_opponent, against_target, harm
from resolution.arabian.rules.pool import Choice, Source, Use, build, spent

C, F = Condition, Function
KNIFE = Item("Knife", True, "Knives", (Property("Concealed"), Property("Poisoned")))
KIT = Item("Physician's Kit", False, "Medicine", (Property("Salves"), Property("Bandages")))
ASSASSIN = Sheet(
    functions=dict(zip(F, (2, 3, 1, 1, 3, 2), strict=True)),
    specializations=(
        Specialization("Knives", F.FIGHT),
        Specialization("Parry", F.FIGHT, 2),
        Specialization("Stealth", F.COORDINATION),
        Specialization("Recover", F.CONSTITUTION),
        Specialization("Stamina", F.CONSTITUTION),
        Specialization("Medicine", F.ACADEMICS),
        Specialization("Poisons", None),
    ),
    advantages=(
        Advantage("Forgettable", AdvantageType.PASSIVE, Scale.MAJOR),
        Advantage("Sudden lunge", AdvantageType.ACTIVE, Scale.MINOR),
    ),
    gear=(KNIFE, KIT),
)
UNTRAINED = replace(ASSASSIN, specializations=())


def pool(sheet=ASSASSIN, function=F.FIGHT, settings=Settings(), **choices):  # noqa: B008
    return build(sheet, Choice(function, **choices), settings)


def suffering(*conditions):
    return replace(ASSASSIN, conditions=frozenset(conditions))


def knife(*properties):
    return (Use("Knife", properties),)


@pytest.mark.parametrize(
    ("properties", "bonus"), [((), 1), (("Concealed",), 2), (("Concealed", "Poisoned"), 3)]
)
def test_the_knife_with_knives(properties, bonus):
    assert pool(gear=knife(*properties)).total == 3 + bonus


def test_secretly_poisoning_is_seven_dice():
    poisoning = pool(specializations=("Knives",), gear=knife("Concealed", "Poisoned"))
    assert poisoning.working == "Fight 3 + Knives 1 + Knife 1 + Concealed 1 + Poisoned 1 = 7 dice"


def test_the_knife_without_knives_gives_one_die_at_most():
    assert pool(UNTRAINED, gear=knife()).total == 3
    assert pool(UNTRAINED, gear=knife("Poisoned")).total == 4
    with pytest.raises(RuleError, match="Without Knives, Knife gives one property only"):
        pool(UNTRAINED, gear=knife("Concealed", "Poisoned"))
    with pytest.raises(RuleError, match="one property only"):
        pool(UNTRAINED, gear=knife("Concealed") + knife("Poisoned"))


def test_an_untrained_hand_gets_a_propertys_full_rank():
    fine = replace(KNIFE, properties=(Property("Concealed", 2), Property("Poisoned")))
    assert pool(replace(UNTRAINED, gear=(fine,)), gear=knife("Concealed")).hand == Hand(5)
    assert fine.cost == 3


def test_an_unlinked_item_is_untrained_whatever_its_name():
    unlinked = replace(ASSASSIN, gear=(replace(KNIFE, name="Knives", link=""),))
    assert pool(unlinked, gear=(Use("Knives"),)).total == 3


def test_one_item_unless_the_gm_allows_more():
    both = (*knife(), Use(KIT.name))
    with pytest.raises(RuleError, match="uses 1 item unless the GM allows more"):
        pool(gear=both)
    assert pool(gear=both, settings=Settings(items_per_roll=2)).total == 5


def test_specializations_are_the_functions_own_or_the_vocations():
    assert pool(specializations=("Knives", "Parry", "Poisons")).total == 7
    assert pool(function=F.AWARENESS, specializations=("Poisons",)).total == 3
    with pytest.raises(RuleError, match="Stealth belongs to Coordination"):
        pool(specializations=("Stealth",))


def test_nothing_counts_twice():
    twice = pool(
        specializations=("Knives", "knives"),
        gear=knife("Poisoned", "poisoned") * 2,
        advantages=("Forgettable",) * 2,
    )
    assert twice.total == 7


@pytest.mark.parametrize(
    "choice",
    [
        {"specializations": ("Juggling",)},
        {"gear": (Use("Juggling"),)},
        {"gear": knife("Juggling")},
        {"advantages": ("Juggling",)},
    ],
)
def test_what_the_sheet_lacks_is_named(choice):
    with pytest.raises(RuleError, match="called Juggling"):
        pool(**choice)


def test_an_active_advantage_adds_two_dice_once():
    choice = Choice(F.FIGHT, advantages=("Forgettable", "Sudden lunge"))
    assert build(ASSASSIN, choice, Settings()).total == 6
    assert spent(ASSASSIN, choice) == ("Sudden lunge",)
    used = replace(ASSASSIN, advantages=tuple(replace(a, used=True) for a in ASSASSIN.advantages))
    with pytest.raises(RuleError, match="Sudden lunge is spent"):
        build(used, choice, Settings())


def test_penalties_come_before_the_cap():
    assert pool(circumstance=9).hand == Hand(8, 2)
    assert pool(suffering(C.INJURED), circumstance=9).hand == Hand(8, 0)


@pytest.mark.parametrize(
    ("conditions", "function", "tier", "penalty"),
    [
        ((C.TIRED, C.ANGRY, C.BRUISED, C.INJURED), F.INTERPERSONAL, 1, -8),
        ((C.TIRED, C.ANGRY, C.BRUISED, C.INJURED), F.FIGHT, 1, -4),
        ((C.TIRED, C.ANGRY, C.BRUISED, C.INJURED), F.INTERPERSONAL, 2, -14),
        ((C.TIRED, C.ANGRY, C.BRUISED, C.INJURED), F.FIGHT, 2, -6),
        ((C.CONFUSED, C.PARALYZED), F.COORDINATION, 3, -12),
        ((C.CONFUSED, C.PARALYZED), F.COORDINATION, 4, -12),
    ],
)
def test_conditions_in_the_pool(conditions, function, tier, penalty):
    terms = pool(suffering(*conditions), function, Settings(tier=tier)).terms
    assert sum(term.dice for term in terms if term.source is Source.CONDITION) == penalty


def test_the_working_explains_the_limits():
    assert pool(suffering(C.INJURED)).working == "Fight 3 − Injured 4 = −1, so 1 die"
    assert pool(circumstance=8).working == (
        "Fight 3 + Circumstance 8 = 11, so 8 dice + 1 automatic success; the odd die is lost"
    )


def test_a_quick_npcs_function_only_selects_penalties():
    guard = Sheet(pools=Pools(5, 3), conditions=frozenset({C.PARALYZED}))
    assert pool(guard).total == 3
    assert pool(guard, F.AWARENESS).total == 5
    assert pool(guard, F.AWARENESS, at_job=False).total == 3


def test_wounds_come_off_worst_first():
    hurt = suffering(C.TIRED, C.BRUISED, C.INJURED)
    assert recovery.sheddable(hurt.conditions) == (C.TIRED, C.INJURED)
    with pytest.raises(RuleError, match="worst first"):
        recovery.recovery(hurt, C.BRUISED, Settings())


def test_the_best_new_character_has_one_chance_in_108_while_dying():
    hand = recovery.recovery(suffering(C.DYING), C.DYING, Settings()).hand
    assert hand == Hand(1)
    assert chance(hand, 3) == pytest.approx(1 / 108)


def test_a_campaign_can_lift_penalties_from_recovery():
    kind = Settings(penalties_on_recovery=False)
    assert recovery.recovery(suffering(C.DYING), C.DYING, kind).sum == "Constitution 3 + Recover 1"


def test_recovery_takes_its_own_specialization_with_gear_and_vocation():
    extras = Choice(F.FIGHT, ("Recover", "Knives", "Poisons"), (Use(KIT.name, ("Salves",)),))
    assert recovery.recovery(suffering(C.TIRED), C.TIRED, Settings(), extras).sum == (
        "Constitution 3 + Stamina 1 + Poisons 1 + Physician's Kit 1 + Salves 1"
    )
    confused = recovery.recovery(suffering(C.CONFUSED), C.CONFUSED, Settings())
    assert confused.sum == "Awareness 2 − Confused 2"


def test_treatment_is_the_healers_pool_for_the_worst_wound_or_sick():
    patient = {C.TIRED, C.SICK, C.BRUISED, C.INJURED}
    assert recovery.treatable(patient) == (C.SICK, C.INJURED)
    kind = Settings(penalties_on_recovery=False)
    treating = recovery.treatment(suffering(C.TIRED), patient, C.INJURED, kind)
    assert treating.sum == "Academics 1 + Medicine 1 − Tired 2"
    for condition, reason in (C.BRUISED, "worst first"), (C.TIRED, "wounds and Sick"):
        with pytest.raises(RuleError, match=reason):
            recovery.treatment(ASSASSIN, patient, condition, kind)


def test_rest_mends_bruises_only_when_they_are_the_worst_wound():
    assert recovery.lifted_by_rest(set(C)) == (C.TIRED, C.ANGRY, C.CONFUSED, C.PARALYZED)
    assert recovery.lifted_by_rest({C.SICK, C.BRUISED}) == (C.BRUISED,)


def test_meeting_a_target_succeeds_but_matching_an_opponent_ties():
    assert [against_target(n, 3) for n in (2, 3)] == [RollOutcome.FAILURE, RollOutcome.SUCCESS]
    assert [against_opponent(n, 3) for n in (2, 3, 4)] == [
        RollOutcome.LOSS,
        RollOutcome.TIE,
        RollOutcome.WIN,
    ]


@pytest.mark.parametrize(
    ("margin", "marked", "proposed"),
    [
        (-2, (), None),
        (0, (), None),
        (1, (), C.BRUISED),
        (2, (), C.BRUISED),
        (3, (), C.INJURED),
        (4, (), C.INJURED),
        (5, (), C.DYING),
        (12, (), C.DYING),
        (1, (C.BRUISED,), C.INJURED),
        (1, (C.INJURED,), C.DYING),
        (1, (C.DYING,), C.DYING),
    ],
)
def test_harm(margin, marked, proposed):
    assert harm(margin, marked) == proposed


def test_an_attacker_may_aim_for_a_condition_instead():
    assert harm(5, (), C.PARALYZED) is C.PARALYZED
    assert harm(0, (), C.PARALYZED) is None
