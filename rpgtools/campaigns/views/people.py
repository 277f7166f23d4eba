"""The People page: the invitation, seats and their links, switching seats and "View as"."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from rpgtools.campaigns import devices, guests, seating
from rpgtools.campaigns.access import gm_only, seated, viewing_as
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.forms import NameForm
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.web import old_pages
from rpgtools.web.pages import go, posted, pressed, status_of


@seated
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = NameForm(posted(request), initial={"your_name": seat.name})
    if form.is_valid():
        try:
            with acting(request, seat) as act:
                seating.rename(act, act.seat, form.cleaned_data["your_name"])
            return redirect("people", seat.campaign.uid)
        except Refusal as refusal:
            form.add_error("your_name", str(refusal))
    active = seat.campaign.seats.filter(active=True).order_by("-is_gm", "pk")
    seats = list(active.values("uid", "name", "is_gm"))
    only_gm = seat.is_gm and sum(each["is_gm"] for each in seats) == 1
    context = {"seats": seats, "only_gm": only_gm, "form": form}
    return render(request, "campaigns/people.html", context, status=status_of(form))


@gm_only
def invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    if "first" in request.GET:
        return render(request, "campaigns/first_invitation.html")
    if request.method == "POST":
        with acting(request, seat) as act:
            seating.replace_invitation(act)
        campaign = act.campaign
    context = {"campaign": campaign, "replaced": request.method == "POST"}
    return render(request, "campaigns/invite.html", context)


@seated
def link(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    whose = _managed(seat, uid)
    if request.method == "POST":
        with acting(request, seat) as act:
            holdings = whose.holdings.all()
            if whose == seat:  # this device stays, and is the only one that does
                user = guests.user_for(request)
                holdings = holdings.exclude(user=user)
                devices.sign_out(user, devices.others(request, user))
            seating.shut_out(act, whose, holdings)
    context = {"whose": whose, "own": whose == seat, "replaced": request.method == "POST"}
    return render(request, "campaigns/link.html", context)


@seated
@require_POST
def remove(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    """A GM removes someone, or someone leaves."""
    with acting(request, seat) as act:
        whose = _managed(act.seat, uid)
        seating.remove(act, whose)
    if whose == seat:
        messages.success(request, f"You have left {seat.campaign.name}.")
        return go(request, "/")
    return go(request, reverse("people", args=[seat.campaign.uid]))


@gm_only
@require_POST
def set_role(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    verb, _ = pressed(request)
    if verb not in ("promote", "demote"):
        raise BadRequest
    with acting(request, seat) as act:
        seating.set_role(act, _managed(act.seat, uid), gm=verb == "promote")
    return go(request, reverse("people", args=[seat.campaign.uid]))


@seated
@require_POST
def old_change_seat(request: HttpRequest, seat: Seat, uid: str) -> HttpResponseBase:
    return old_pages.forward(request, {"remove": remove, "promote": set_role, "demote": set_role})


@seated
def switch(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Switch to another seat that one holds or, as a GM, view the table as a player."""
    campaign, mine = seat.campaign, seat.holding.seat
    seats = campaign.seats.filter(active=True).order_by("pk")
    held = seats.filter(holdings__user=seat.holding.user_id)
    players = seats.filter(is_gm=False) if mine.is_gm else seats.none()
    if request.method != "POST":
        context = {
            "held": held.values("uid", "name", "is_gm"),
            "players": players.values("uid", "name"),
        }
        return render(request, "campaigns/switch.html", context)
    verb, uid = pressed(request)
    if verb == "watch":
        player = get_object_or_404(players, uid=uid)
        return go(request, viewing_as(campaign.get_absolute_url(), player))
    if verb == "sit":
        seating.hold(get_object_or_404(held, uid=uid), guests.user_for(request))
    return go(request, campaign.get_absolute_url())


def _managed(seat: Seat, uid: str) -> Seat:
    """A GM manages every seat, and a player their own."""
    whose = get_object_or_404(seat.campaign.seats, uid=uid, active=True)
    if not seat.is_gm and whose != seat:
        raise Http404
    return whose
