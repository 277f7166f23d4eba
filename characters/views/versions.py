"""A sheet's history, and taking its build back to an earlier version."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from characters import services, versions
from characters.access import owner_or_gm, sheet_gm
from characters.editing import editing_as_gm
from characters.models import Character
from characters.visibility import see
from rpgtools.campaigns.models import Seat
from rpgtools.web import shown
from rpgtools.web.pages import go, pressed

PAGE = 30


@owner_or_gm
def history(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    if request.method == "POST":
        return _restore(request, seat, character)
    page = Paginator(character.versions.order_by("-pk"), PAGE).get_page(request.GET.get("page"))
    with_notes = seat is None or seat.is_gm
    context = {
        "character": see(character, seat),
        "page": page,
        "versions": versions.changes(character, list(page), with_notes=with_notes),
    }
    return render(request, "characters/versions.html", context)


@sheet_gm
def preview(request: HttpRequest, seat: Seat, character: Character, uid: str) -> HttpResponse:
    version = get_object_or_404(character.versions, uid=uid)
    plan = versions.plan_restore(character, version)
    context = {
        "character": see(character, seat),
        "version": version,
        "plan": plan,
        "promise": _promise(plan),
    }
    return render(request, "characters/restore.html", context)


def _restore(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    if not (seat and seat.is_gm):
        raise PermissionDenied("Only the GM can restore a version.")
    version = get_object_or_404(character.versions, uid=pressed(request)[1])
    with editing_as_gm(request, seat, character) as act:
        version.refresh_from_db()
        shown.check(request, _promise(versions.plan_restore(character, version)))
        services.restore(act, character, version)
    return go(request, character.get_absolute_url())


def _promise(plan: versions.Restore) -> shown.Facts:
    return {"What restoring does": "; ".join(plan.changes)}
