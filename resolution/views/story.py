"""The table's story column: the log, and the box to write in."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters.visibility import Cast
from resolution import messages
from rpgtools.campaigns import followers, visible_entries
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.web import shown
from rpgtools.web.pages import HtmxRequest, pressed, status_of

LOG_LENGTH = 25


def story_context(seat: Seat, cast: Cast) -> dict[str, Any]:
    return {
        "say": messages.MessageForm(seat, cast.seats),
        "entries": followers.attach(
            seat, visible_entries.latest(seat, LOG_LENGTH), to_the_end=True
        ),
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
