"""Shedding conditions: the author's test, and the house's treatment and rest."""

from collections.abc import Collection
from dataclasses import replace

from characters.arabian.rules.conditions import EFFECTS, WOUNDS, why_not_shed, worst_wound
from characters.arabian.rules.house import Settings
from characters.arabian.rules.sheet import Condition, Function, Sheet, same

from .dice import RuleError
from .pool import Choice, Pool, Use, build

TREATMENT_FUNCTION = Function.ACADEMICS
TREATMENT_SPECIALIZATION = "Medicine"
LIFTED_BY_REST = (Condition.TIRED, Condition.ANGRY, Condition.CONFUSED, Condition.PARALYZED)


def sheddable(marked: Collection[Condition]) -> tuple[Condition, ...]:
    return tuple(
        condition
        for condition in Condition
        if condition in marked and not why_not_shed(marked, condition)
    )


def recovery(
    sheet: Sheet, condition: Condition, settings: Settings, extras: Choice | None = None
) -> Pool:
    """The pool for shaking off one's own condition. `extras` brings gear and other bonuses."""
    if reason := why_not_shed(sheet.conditions, condition):
        raise RuleError(reason)
    effect = EFFECTS[condition]
    choice = _test(sheet, effect.test, effect.specialization, extras)
    return build(sheet, choice, settings, penalised=settings.penalties_on_recovery)


def treatable(marked: Collection[Condition]) -> tuple[Condition, ...]:
    return tuple(c for c in sheddable(marked) if c in WOUNDS or c is Condition.SICK)


def treatment(
    healer: Sheet,
    patient: Collection[Condition],
    condition: Condition,
    settings: Settings,
    extras: Choice | None = None,
) -> Pool:
    """House rule: an ally's pool for treating the patient's worst wound, or Sick."""
    if reason := why_not_shed(patient, condition):
        raise RuleError(reason)
    if condition not in treatable(patient):
        raise RuleError(
            f"Treatment is for wounds and Sick; {condition.label} needs rest or a test."
        )
    choice = _test(healer, TREATMENT_FUNCTION, TREATMENT_SPECIALIZATION, extras)
    return build(healer, choice, settings)


def usual_gear(sheet: Sheet, specialization: str) -> tuple[Use, ...]:
    """The best item made for a test, such as a physician's kit, used as fully as the rules let."""
    uses = []
    for item in sheet.gear:
        if same(item.link, specialization):
            ranked = sorted(item.properties, key=lambda each: -each.rank)
            usable = ranked if sheet.trained_with(item) else ranked[:1]
            use = Use(item.name, tuple(each.name for each in usable))
            uses.append((sum(each.rank for each in usable), use))
    return (max(uses, key=lambda each: each[0])[1],) if uses else ()


def lifted_by_rest(marked: Collection[Condition]) -> tuple[Condition, ...]:
    """House rule: rest mends bruises only when there is no worse wound."""
    bruised = (Condition.BRUISED,) if worst_wound(marked) is Condition.BRUISED else ()
    return tuple(condition for condition in LIFTED_BY_REST if condition in marked) + bruised


def _test(sheet: Sheet, function: Function, specialization: str, extras: Choice | None) -> Choice:
    """The test names its Function and Specialization; only a Vocation's can join them."""
    extras = extras or Choice(function, at_job=False)
    own = sheet.specialization(specialization)
    names = [own.name] if own and own.function in (function, None) else []
    for name in extras.specializations:
        found = sheet.specialization(name)
        if found is None or found.function is None:  # `build` names an unknown one
            names.append(name)
    return replace(extras, function=function, specializations=tuple(names))
