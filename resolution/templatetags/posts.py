from django import template

from resolution.posts.kinds import ROLL
from resolution.posts.reading import post_of
from rpgtools.campaigns.models import Entry, Seat

register = template.Library()
register.filter("as_post", post_of)


@register.filter
def has_seen_free_dice(seat: Seat) -> bool:
    return Entry.objects.visible_to(seat).filter(kind=ROLL.key).exists()
