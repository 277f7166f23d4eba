from django import template

from rpgtools.campaigns.models import Entry, Seat

register = template.Library()


@register.simple_tag
def newest_entry(seat: Seat) -> str:
    """The `data-after` of a page that every new entry makes stale."""
    uids = Entry.objects.visible_to(seat).order_by("-pk").values_list("uid", flat=True)
    return uids.first() or ""
