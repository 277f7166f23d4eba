from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from resolution import systems
from rpgtools.campaigns import games
from rpgtools.campaigns.access import public, seated
from rpgtools.campaigns.models import Seat


@public
def default_rules(request: HttpRequest, system: str) -> HttpResponse:
    context = {"game": games.get_or_404(system), "reference": systems.get(system).reference(None)}
    return render(request, "resolution/rules.html", context)


@seated
def campaign_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    reference = systems.get(seat.campaign.system).reference(seat.campaign)
    return render(
        request, "resolution/rules.html", {"game": seat.campaign.game, "reference": reference}
    )
