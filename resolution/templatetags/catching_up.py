import json

from django import template

from resolution.catching_up import previously
from resolution.catching_up.backlog import Backlog
from rpgtools.campaigns.models import GameSession, Seat

register = template.Library()


@register.filter
def backlog(seat: Seat) -> Backlog:
    return Backlog(seat)


@register.filter
def last_ended_session(seat: Seat) -> GameSession | None:
    return previously.last_ended(seat.campaign)


@register.filter
def as_json(backlog: Backlog) -> str:
    return json.dumps(backlog.for_the_page(), separators=(",", ":"))
