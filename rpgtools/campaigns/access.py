"""Who may use each address. Every view declares it with a decorator; strangers get 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from rpgtools.campaigns import visible_scenes
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Holding, Seat

View = Callable[..., HttpResponseBase]
Declared = TypeVar("Declared", bound=View)

# The query parameter by which a GM looks through a player's eyes, in that tab alone.
VIEW_AS = "as"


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
    holdings = _holdings(request.user.pk, campaign_uid)
    if not holdings:
        raise Http404
    request.holdings = holdings  # type: ignore[attr-defined]
    if viewed := request.GET.get(VIEW_AS):
        seat = _viewed(holdings, viewed)
    else:
        seat = _held(holdings, request.headers.get("X-Seat") or request.GET.get("seat"))
    check_system(request, seat.campaign.system)
    _give(request, seat)
    if visible_scenes.PARAMETER in request.GET:
        seat.side_scene = side_scene_or_404(seat, request.GET[visible_scenes.PARAMETER])
        _give(request, seat)
    return seat


def request_from(seat: Seat) -> HttpRequest:
    """For a template that is drawn for this seat without its asking."""
    request = HttpRequest()
    _give(request, seat)
    return request


def _give(request: Any, seat: Seat) -> None:
    request.seat, request.game = seat, seat.campaign.game
    request.side_query = seat.side_scene.query if seat.side_scene else ""


def side_scene_or_404(seat: Seat, uid: str) -> visible_scenes.VisibleScene:
    """A scene that is not for this seat is like one that does not exist."""
    for scene in visible_scenes.known_to(seat, uid=uid):
        return scene
    raise Http404


def check_system(request: HttpRequest, system: str) -> None:
    """One system's addresses do not exist in another's campaigns."""
    if request.resolver_match and request.resolver_match.namespace not in ("", system):
        raise Http404


def viewing_as(address: str, seat: Seat) -> str:
    parts = urlsplit(address)
    query = QueryDict(parts.query, mutable=True)
    query[VIEW_AS] = seat.uid
    return parts._replace(query=query.urlencode()).geturl()


def keep_viewing(get_response: View) -> View:
    """Middleware: "View as" lasts through a redirect, as it does through links (identity.js)."""

    def redirecting(request: HttpRequest) -> HttpResponseBase:
        response, seat = get_response(request), getattr(request, "seat", None)
        if seat and seat.watched and request.method == "GET" and "Location" in response:
            response["Location"] = viewing_as(response["Location"], seat)
        return response

    return redirecting


@compiled
def _holdings(user: int, campaign_uid: str) -> QuerySet[Holding]:
    held = Holding.objects.filter(user=user, seat__campaign__uid=campaign_uid, seat__active=True)
    joined = held.select_related("seat__campaign__session", "seat__campaign__scene")
    return joined.order_by("-chosen")


def _held(holdings: list[Holding], uid: str | None) -> Seat:
    holding = next((h for h in holdings if not uid or h.seat.uid == uid), None)
    if holding is None:
        raise Http404
    holding.seat.holding = holding
    return holding.seat


def _viewed(holdings: list[Holding], uid: str) -> Seat:
    gm = next((h for h in holdings if h.seat.is_gm), None)
    if gm is None:
        raise Http404
    seat = get_object_or_404(gm.seat.campaign.seats, uid=uid, active=True, is_gm=False)
    seat.holding = gm
    return seat


def _with_seat(view: View, *, gm: bool) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, campaign: str, **arguments: Any) -> HttpResponseBase:
        seat = seat_in(request, campaign)
        if gm and not seat.is_gm:
            raise PermissionDenied("Only the GM can do that.")
        return view(request, seat, **arguments)

    return guarded
