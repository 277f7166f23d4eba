from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from resolution import expiry
from resolution.demo import campaigns
from rpgtools.campaigns import games, guests, seating, site_passphrase
from rpgtools.campaigns.access import public, seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.server import request_queue
from rpgtools.web.pages import go, pressed

FOR_THE_GM = (
    "This demo is yours alone, and you are its GM. "
    "Start with “Settle”, under “Needs you”: a player is waiting. "
    "Dashed boxes are secrets, and “View as…” in the menu shows what a player sees."
)
FOR_A_PLAYER = (
    "This demo is yours alone, and you are a player. Choose how your character acts, and send it. "
    "When it waits for the GM, “Switch seat” in the menu lets you answer it yourself."
)


@public
@require_POST
def open_demo(request: HttpRequest) -> HttpResponse:
    """Each visitor gets a demo of their own, and holds both the GM's seat and a player's."""
    game = games.get_or_404(request.POST.get("game", ""))
    site_passphrase.admit(request, cost=5)
    request_queue.leave()
    with campaigns.played_for_a_visitor(game.key) as script:
        seats = [script.gm, *script.players[:1]]
        other, chosen = seats if pressed(request)[0] == "player" else seats[::-1]

        def make() -> Seat:
            seating.hold(other, guests.user_for(request))
            return chosen

        seat = guests.take_new_seat(request, "", make)
    messages.info(request, FOR_THE_GM if seat.is_gm else FOR_A_PLAYER)
    return redirect(seat.campaign)


@seated
@require_POST
def keep_demo(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Any seat may, since whoever opened it may be looking as the player."""
    with acting(request, seat) as act:
        expiry.keep_demo(act)
    messages.success(request, "This campaign is yours to keep.")
    return go(request, seat.campaign.get_absolute_url())
