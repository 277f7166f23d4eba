from collections.abc import Iterable
from typing import Any

from django import template
from django.conf import settings

from resolution.discord import views, webhooks
from resolution.discord.models import Webhook
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import Widget

register = template.Library()


@register.simple_tag
def discord_offered(seat: Seat) -> bool:
    """Once the host has switched it off, only so that what is connected can be disconnected."""
    return bool(settings.DISCORD or seat.campaign.is_relayed)


@register.simple_tag
def discord_panel(gm: Seat) -> Widget:
    return Widget("resolution/discord/panel.html", views.panel(gm, None))


@register.simple_tag
def players_webhooks(gm: Seat) -> Iterable[Any]:
    rows = gm.campaign.webhooks.exclude(seat=None).order_by("seat")
    return rows.values("seat__uid", "seat__name", "stopped") if gm.campaign.is_relayed else ()


@register.simple_tag
def stopped_webhooks(seat: Seat) -> Iterable[Webhook]:
    return webhooks.stopped_for(seat) if settings.DISCORD else ()
