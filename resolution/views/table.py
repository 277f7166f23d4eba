"""The table: panels that refetch when stale, the contest form, and the log."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters.views.creating import ways_to_start
from characters.visibility import Cast
from resolution import messages, queue, systems
from resolution.contests.rendering import form_context, new_form
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.web import shown
from rpgtools.web.pages import HtmxRequest, Widget, pressed, status_of

LOG_LENGTH = 25


@seated
def table(request: HtmxRequest, seat: Seat) -> HttpResponse:
    cast = Cast(seat)
    context = _panels(seat, cast)
    if request.htmx:
        return render(request, "resolution/panels.html", context)
    context |= {
        "contest_form": Widget("resolution/contest.html", form_context(new_form(seat, cast, {}))),
        "say": messages.MessageForm(seat, cast.seats),
        "entries": visible_entries.latest(seat, LOG_LENGTH),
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


@seated
@require_POST
def say(request: HtmxRequest, seat: Seat) -> HttpResponse:
    if request.htmx and not pressed(request)[0]:
        typed = request.POST.get("message", "")
        form = messages.MessageForm(seat, _seats(seat), request.POST, message=typed)
        return render(request, "resolution/say.html", {"say": form})
    with acting(request, seat) as act:
        seats = _seats(seat)
        form = messages.MessageForm(act.seat, seats, request.POST, sending=True)
        if form.is_valid():
            shown.check(request, form.shown)
            messages.say(act, form.cleaned_data["message"], form.chosen)
            form = messages.MessageForm(act.seat, seats, request.POST)
    return render(request, "resolution/say.html", {"say": form}, status=status_of(form))


def _seats(seat: Seat) -> list[Seat]:
    return list(seat.campaign.seats.filter(active=True).order_by("pk"))
