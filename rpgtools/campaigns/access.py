"""Who may use each address. Every view declares it with a decorator; strangers get 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from rpgtools.campaigns.models import Campaign, Holding, Seat

View = Callable[..., HttpResponseBase]
Declared = TypeVar("Declared", bound=View)


def declare(view: Declared, access: str) -> Declared:
    view.access = access  # type: ignore[attr-defined]
    return view


def public(view: Declared) -> Declared:
    """Anyone. The view shows only what belongs to whoever asks, or to a token they hold."""
    return declare(view, "public")


def seated(view: View) -> View:
    """Anyone with a seat in the URL's campaign. The view gets that seat."""
    return declare(_with_seat(view, gm=False), "seated")


def gm_only(view: View) -> View:
    return declare(_with_seat(view, gm=True), "gm")


def seat_in(request: HttpRequest, campaign_uid: str) -> Seat:
    """The seat that this request acts as, which templates find as `request.seat`.

    An open page names the seat that it was drawn for, so a switch in another tab leaves it be.
    """
    if not request.user.is_authenticated:
        raise Http404
    holdings = list(
        Holding.objects.filter(
            user=request.user, seat__campaign__uid=campaign_uid, seat__active=True
        )
        .select_related("seat__campaign__session", "seat__campaign__scene")
        .order_by("-chosen")
    )
    if not holdings:
        raise Http404
    pinned = request.headers.get("X-Seat") or request.GET.get("seat")
    wanted = pinned or request.session.get(watching_key(campaign_uid))
    holding = next((h for h in holdings if h.seat.uid == wanted), holdings[0])
    seat = holding.seat
    if wanted and seat.uid != wanted:
        gm = next((h for h in holdings if h.seat.is_gm), None)
        players = seat.campaign.seats.filter(uid=wanted, active=True, is_gm=False)
        if gm and (watched := players.first()):
            seat, holding = watched, gm
        elif pinned:
            raise Http404
    seat.holding = holding
    check_system(request, seat.campaign.system)
    request.seat = seat  # type: ignore[attr-defined]
    request.holdings = holdings  # type: ignore[attr-defined]
    request.game = seat.campaign.game  # type: ignore[attr-defined]
    return seat


def check_system(request: HttpRequest, system: str) -> None:
    """One system's addresses do not exist in another's campaigns."""
    if request.resolver_match and request.resolver_match.namespace not in ("", system):
        raise Http404


def watching_key(campaign_uid: str) -> str:
    return f"watching:{campaign_uid}"


def stop_watching(request: HttpRequest, campaign: Campaign) -> None:
    """A GM who was looking through a player's eyes is back in a seat of their own."""
    request.session.pop(watching_key(campaign.uid), None)


def _with_seat(view: View, *, gm: bool) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, campaign: str, **arguments: Any) -> HttpResponseBase:
        seat = seat_in(request, campaign)
        if gm and not seat.is_gm:
            raise PermissionDenied("Only the GM can do that.")
        return view(request, seat, **arguments)

    return guarded
