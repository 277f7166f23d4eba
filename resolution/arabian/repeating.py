"""What carries over when a roll is made again."""

from dataclasses import replace
from datetime import datetime

from characters.arabian.campaign_rules import lists_of
from characters.arabian.rules.relisting import name_now
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian import usual
from resolution.arabian.rollers import named_targets
from resolution.arabian.spec import Choices, Side, Spec, Target


def without_real_dice(spec: Spec) -> Spec:
    """Typed faces belong to the one roll that they fell for."""
    sides = (replace(side, choices=replace(side.choices, faces=())) for side in spec.sides)
    return replace(spec, sides=tuple(sides))


def to_repeat(spec: Spec) -> Spec:
    """With no Active Advantage or circumstance, and against a named target as it is now."""
    terms, sides = spec.terms, map(_without_one_offs, without_real_dice(spec).sides)
    if isinstance(terms.against, Target) and terms.against.name:
        terms = replace(terms, against=named_targets(spec.campaign).get(terms.against.name))
    return replace(spec, sides=tuple(sides), terms=terms)


def _without_one_offs(side: Side) -> Side:
    kept = usual.passive_only(side.character, side.choices.advantages)
    return replace(side, choices=replace(side.choices, advantages=kept, circumstance=0))


def renamed(character: Character, choices: Choices, since: datetime) -> Choices:
    names = choices.specializations
    if not names or not (renames := lists_of(character.campaign).renames_since(since)):
        return choices
    sheet = sheet_of(character)
    return replace(choices, specializations=tuple(name_now(sheet, n, renames) for n in names))
