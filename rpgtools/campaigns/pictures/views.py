"""Serves a picture to those who may see what it belongs to. Anyone else gets 404."""

from collections.abc import Callable
from enum import IntEnum

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from rpgtools.campaigns.access import VIEW_AS, public, seat_in
from rpgtools.campaigns.models import Picture, Seat
from rpgtools.web import downloads

# What is at a picture's address never changes: a new crop is a new picture.
HEADERS = {"Content-Type": "image/webp", "Cache-Control": "private, max-age=604800, immutable"}


class Sight(IntEnum):
    NOTHING = 0
    THUMBNAIL = 1
    WHOLE = 2


# Each app that uses pictures adds one, which says how much of a picture a player may see.
sight_checks: list[Callable[[Picture, Seat], Sight]] = []


@public
@require_safe
def whole(request: HttpRequest, uid: str) -> HttpResponseBase:
    return _serve(request, uid, Sight.WHOLE, "data")


@public
@require_safe
def thumbnail(request: HttpRequest, uid: str) -> HttpResponseBase:
    return _serve(request, uid, Sight.THUMBNAIL, "thumbnail")


def _serve(request: HttpRequest, uid: str, needed: Sight, column: str) -> HttpResponseBase:
    if not request.user.is_authenticated:
        raise Http404
    picture = get_object_or_404(Picture.objects.select_related("campaign"), uid=uid)
    if _sight(request, picture) < needed:
        raise Http404
    data = get_object_or_404(Picture.objects.values_list(column, flat=True), pk=picture.pk)
    return downloads.from_disk(request, bytes(data), HEADERS)


def _sight(request: HttpRequest, picture: Picture) -> Sight:
    if picture.campaign is None:
        return Sight.WHOLE if picture.owner_id == request.user.pk else Sight.NOTHING
    seats = [seat_in(request, picture.campaign.uid)]
    if VIEW_AS not in request.GET:  # an image does not say which seat its page was drawn for
        seats = [holding.seat for holding in request.holdings]  # type: ignore[attr-defined]
    if any(seat.is_gm for seat in seats):
        return Sight.WHOLE
    sights = (check(picture, seat) for check in sight_checks for seat in seats)
    return max(sights, default=Sight.NOTHING)
