"""Who may use a character's addresses. The view gets the seat (if any) and the character."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from characters.models import Character
from characters.visibility import sheet_is_open
from rpgtools.campaigns import games
from rpgtools.campaigns.access import View, check_system, declare, seat_in
from rpgtools.campaigns.models import Seat


def sheet_reader(view: View) -> View:
    """Its player, the GM and, where sheets are open, the rest of the party."""
    return declare(_with_character(view, lambda character, seat: True), "sheet reader")


def owner_or_gm(view: View) -> View:
    """Whoever controls the character."""
    return declare(_with_character(view, Character.controlled_by), "owner or gm")


def sheet_gm(view: View) -> View:
    return declare(_with_character(view, lambda _, seat: bool(seat and seat.is_gm)), "sheet gm")


def _with_character(view: View, allowed: Callable[[Character, Seat | None], bool]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, character: str, **arguments: Any) -> HttpResponseBase:
        row = get_object_or_404(Character.objects.select_related("campaign", "seat"), uid=character)
        seat = seat_in(request, row.campaign.uid) if row.campaign else None
        if seat is None and row.owner_id != request.user.pk:
            raise Http404
        if not row.controlled_by(seat) and not sheet_is_open(row):
            raise Http404
        check_system(request, row.system)
        if not allowed(row, seat):
            raise PermissionDenied("That is not for your seat to do.")
        request.game = games.get(row.system)  # type: ignore[attr-defined]
        return view(request, seat, row, **arguments)

    return guarded
