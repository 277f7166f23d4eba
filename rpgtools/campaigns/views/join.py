"""The ways into a campaign. Opening a link changes nothing: chat apps prefetch them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rpgtools.campaigns import guests, missing, seating
from rpgtools.campaigns.access import public
from rpgtools.campaigns.forms import NameForm
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.refusal import Refusal
from rpgtools.web import errors, throttles
from rpgtools.web.pages import posted, status_of


@public
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        return _dead_link(request, "invitation")
    form = NameForm(posted(request), initial={"your_name": getattr(request.user, "name", "")})
    if form.is_valid():
        name = form.cleaned_data["your_name"]
        throttles.JOINS.spend(throttles.address_of(request))
        try:
            guests.take_new_seat(request, name, lambda: seating.join(campaign, name))
        except Refusal as refusal:
            form.add_error("your_name", str(refusal))
        else:
            return redirect(campaign)
    held = campaign.seats.filter(active=True, holdings__user=request.user.pk or 0).first()
    context = {"campaign": campaign, "game": campaign.game, "form": form, "held": held}
    return render(request, "campaigns/join.html", context, status=status_of(form))


@public
def seat_link(request: HttpRequest, token: str) -> HttpResponse:
    seat = Seat.objects.select_related("campaign").filter(token=token, active=True).first()
    if seat is None:
        return _dead_link(request, "seat link")
    if request.method == "POST":
        throttles.JOINS.spend(throttles.address_of(request))
        guests.take_seat(request, seat)
        return redirect(seat.campaign)
    return render(request, "campaigns/seat_link.html", {"seat": seat, "game": seat.campaign.game})


def _dead_link(request: HttpRequest, what: str) -> HttpResponse:
    text = f"This {what} has been replaced, or was not copied whole. Ask the GM for a new one."
    return missing.deleted(request) or errors.explain(request, 404, "That link doesn’t work", text)
