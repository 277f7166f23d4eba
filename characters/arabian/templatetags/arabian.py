from django import template

from characters.arabian.display import VisibleSheet
from characters.arabian.rules.house import HOUSE
from characters.arabian.rules.sheet import Sheet

register = template.Library()


@register.simple_tag
def printed_sheet(sheet: VisibleSheet | None) -> VisibleSheet:
    """A blank printed sheet still lists the Functions and the conditions."""
    return sheet or VisibleSheet(Sheet(), tier=1, experience=0, is_npc=False, lists=HOUSE)
