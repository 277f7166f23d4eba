from django import template

from characters.pickfive.guide import MEANINGS, REPEATS
from characters.pickfive.rules import Pick, Sheet, Slot

register = template.Library()


@register.filter
def meaning(pick: Pick) -> str:
    return MEANINGS.get(pick.name, "")


@register.filter
def caption(slot: Slot, sheet: Sheet) -> str:
    """What a pick means, or for a repeat what picking it again has bought."""
    return REPEATS.get(sheet.picks[: slot.number].count(slot.pick)) or meaning(slot.pick)
