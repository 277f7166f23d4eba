"""The eight conditions: what each costs in dice, and the test that sheds it."""

from collections.abc import Collection
from dataclasses import dataclass

from characters.arabian.rules.sheet import Condition, Function

C, F = Condition, Function

WOUNDS = (C.BRUISED, C.INJURED, C.DYING)  # mildest first
SUCCESSES_TO_SHED = 3
LAST_TIER_WITH_PENALTIES = 3  # the optional fourth tier raises targets only


@dataclass(frozen=True)
class Effect:
    dice: int  # lost at the first tier
    functions: tuple[Function, ...]
    test: Function
    specialization: str


EFFECTS = {
    C.TIRED: Effect(2, (F.INTERPERSONAL, F.ACADEMICS), F.CONSTITUTION, "Stamina"),
    C.ANGRY: Effect(2, (F.INTERPERSONAL, F.ACADEMICS), F.CONSTITUTION, "Willpower"),
    C.CONFUSED: Effect(2, (F.COORDINATION, F.AWARENESS), F.AWARENESS, "Cognizance"),
    C.PARALYZED: Effect(2, (F.COORDINATION, F.FIGHT), F.CONSTITUTION, "Strength"),
    C.SICK: Effect(2, (F.CONSTITUTION, F.AWARENESS), F.CONSTITUTION, "Immune System"),
    C.BRUISED: Effect(2, tuple(F), F.CONSTITUTION, "Recover"),
    C.INJURED: Effect(4, tuple(F), F.CONSTITUTION, "Recover"),
    C.DYING: Effect(5, tuple(F), F.CONSTITUTION, "Recover"),
}


@dataclass(frozen=True)
class Penalty:
    condition: Condition
    dice: int  # lost, so a positive number


def dice_lost(condition: Condition, tier: int) -> int:
    return EFFECTS[condition].dice + 2 * (min(tier, LAST_TIER_WITH_PENALTIES) - 1)


def worst_wound(marked: Collection[Condition]) -> Condition | None:
    return next((wound for wound in reversed(WOUNDS) if wound in marked), None)


def counting(marked: Collection[Condition]) -> tuple[Condition, ...]:
    """The marked conditions that cost dice. Of the three wounds, only the worst does."""
    worst = worst_wound(marked)
    return tuple(c for c in Condition if c in marked and (c not in WOUNDS or c is worst))


def penalties(marked: Collection[Condition], function: Function, tier: int) -> tuple[Penalty, ...]:
    return tuple(
        Penalty(condition, dice_lost(condition, tier))
        for condition in counting(marked)
        if function in EFFECTS[condition].functions
    )


def total_penalty(marked: Collection[Condition], function: Function, tier: int) -> int:
    return sum(penalty.dice for penalty in penalties(marked, function, tier))


def why_not_shed(marked: Collection[Condition], condition: Condition) -> str:
    """The reason that this condition cannot be shed now, or nothing."""
    if condition not in marked:
        return f"{condition.label} is not marked, so there is nothing to shed."
    worst = worst_wound(marked)
    if condition in WOUNDS and worst and condition is not worst:
        return f"Wounds come off worst first: shed {worst.label} before {condition.label}."
    return ""


def with_milder(condition: Condition) -> frozenset[Condition]:
    """House rule: a wound marks the milder boxes too."""
    if condition in WOUNDS:
        return frozenset(WOUNDS[: WOUNDS.index(condition) + 1])
    return frozenset({condition})


def describe(condition: Condition, tier: int) -> str:
    """For instance "−2 Coordination and Fight"."""
    functions = EFFECTS[condition].functions
    hit = "every Function" if condition in WOUNDS else " and ".join(f.label for f in functions)
    return f"−{dice_lost(condition, tier)} {hit}"
