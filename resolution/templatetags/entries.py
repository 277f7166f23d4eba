from django import template

from resolution.contests.rulings import VOID
from resolution.entries import cards, notes
from rpgtools.campaigns.visible_entries import VisibleEntry

register = template.Library()

register.filter("notes", notes.on)
register.filter("as_pointer", notes.pointer)


@register.filter
def as_card(entry: VisibleEntry) -> cards.Card:
    return cards.Card(entry)


@register.filter
def needs_void_mark(entry: VisibleEntry) -> bool:
    """Whether it is void and no follower says so, as when it fell with the entry before it."""
    voids = (each.target_id for each in entry.followers if each.kind is VOID)
    return entry.voided and entry.pk not in voids
