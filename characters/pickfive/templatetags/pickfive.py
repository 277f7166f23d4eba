from django import template

from characters.pickfive.guide import MEANINGS
from characters.pickfive.rules import Pick

register = template.Library()


@register.filter
def meaning(pick: Pick) -> str:
    return MEANINGS.get(pick.name, "")
