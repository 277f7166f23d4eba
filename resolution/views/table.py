"""The table: panels that refetch when stale, the contest form, and the log."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from characters.views.creating import ways_to_start
from characters.visibility import Cast
from resolution import queue, systems
from resolution.contests.rendering import form_context, new_form
from resolution.views.story import story_context
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import HtmxRequest, Widget


@seated
def table(request: HtmxRequest, seat: Seat) -> HttpResponse:
    cast = Cast(seat)
    context = _panels(seat, cast)
    if request.htmx:
        return render(request, "resolution/panels.html", context)
    context |= {
        "contest_form": Widget("resolution/contest.html", form_context(new_form(seat, cast, {}))),
        **story_context(seat, cast),
        "alone": seat.is_gm and len(cast.seats) == 1,
    }
    return render(request, "resolution/table.html", context)


def _panels(seat: Seat, cast: Cast) -> dict[str, Any]:
    return {
        "party": cast.party,
        "mine": cast.mine,
        "unready": [seen for seen in cast.mine if not seen.playable],
        "on_stage": [seen for seen in cast.npcs if seen.in_scene],
        "off_stage": [seen for seen in cast.npcs if not seen.in_scene],
        "queue": queue.waiting_for(seat, cast),
        "system_panel": systems.get(seat.campaign.system).panel(seat, cast),
        "start": None if seat.is_gm or cast.mine else ways_to_start(seat),
    }
