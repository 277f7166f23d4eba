from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from resolution.demo import tables
from rpgtools.campaigns import founding, games, guests, seating
from rpgtools.campaigns.access import public
from rpgtools.campaigns.models import Seat
from rpgtools.pages import pressed


@public
@require_POST
def open_demo(request: HttpRequest) -> HttpResponse:
    """Each visitor gets a demo of their own, and holds both the GM's seat and a player's."""
    game = games.get_or_404(request.POST.get("game", ""))
    founding.admit(request, cost=5)

    def make() -> Seat:
        stage = tables.play(game.key)
        seats = [stage.gm, *stage.players[:1]]
        other, chosen = seats if pressed(request)[0] == "player" else seats[::-1]
        seating.hold(other, guests.user_for(request))
        return chosen

    seat = guests.take_new_seat(request, "", make)
    switch = "View as…" if seat.is_gm else "Switch seat"
    messages.info(request, f"This demo is yours alone. “{switch}” shows you the other side.")
    return redirect(seat.campaign)
