from django import template

from characters.arabian.display import Shown
from characters.arabian.rules.house import HOUSE
from characters.arabian.rules.sheet import Sheet

register = template.Library()


@register.simple_tag
def printed_sheet(sheet: Shown | None) -> Shown:
    """A blank printed sheet still lists the Functions and the conditions."""
    return sheet or Shown(Sheet(), tier=1, experience=0, is_npc=False, lists=HOUSE)
