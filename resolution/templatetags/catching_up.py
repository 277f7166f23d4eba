import json

from django import template

from resolution.catching_up import previously
from resolution.catching_up.standing import Standing
from rpgtools.campaigns.models import GameSession, Seat

register = template.Library()


@register.filter
def standing(seat: Seat) -> Standing:
    return Standing(seat)


@register.filter
def last_ended_session(seat: Seat) -> GameSession | None:
    return previously.last_ended(seat.campaign)


@register.filter
def as_json(standing: Standing) -> str:
    return json.dumps(standing.for_the_page(), separators=(",", ":"))
