"""Reading a sheet, its notes and its history."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from characters import services, versions
from characters.access import owner_or_gm, sheet_reader
from characters.editing import editing, why_not_rebuild
from characters.forms import NotesForm
from characters.models import Character
from characters.systems import get as system_for
from characters.visibility import Cast, see
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import go, pressed, status_of


@sheet_reader
def sheet(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    seen = see(character, seat)
    context = {
        "character": seen,
        "why_not_rebuild": why_not_rebuild(seat, character) if seen.controlled else "",
        "form": NotesForm(character, bool(seat and seat.is_gm)) if seen.controlled else None,
    }
    return render(request, "characters/sheet.html", context)


@owner_or_gm
@require_POST
def notes(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    gm = bool(seat and seat.is_gm)
    with editing(request, seat, character, "Changed the notes"):
        sent = NotesForm(character, gm, request.POST)
        sent.merge()
    context = {"character": see(character, seat), "form": NotesForm(character, gm).after(sent)}
    return render(request, "characters/sheet.html#notes", context, status=status_of(sent))


@owner_or_gm
def history(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    if request.method == "POST":
        if not (seat and seat.is_gm):
            raise PermissionDenied("Only the GM can restore a version.")
        version = get_object_or_404(character.versions, uid=pressed(request)[1])
        summary = f"Restored the version of {version.created:%d %B, %H:%M:%S} UTC"
        with editing(request, seat, character, summary) as act:
            assert act
            services.restore(act, character, version)
        return go(request, character.get_absolute_url())
    newest_first = character.versions.order_by("-pk")
    page = Paginator(newest_first, 30).get_page(request.GET.get("page"))
    shown = list(page)
    earlier = newest_first.filter(pk__lt=shown[-1].pk).first() if shown else None
    before = [*(version.data for version in shown[1:]), earlier.data if earlier else {}]
    context = {
        "character": see(character, seat),
        "page": page,
        "versions": [
            (v, versions.differences(b, v.data)) for v, b in zip(shown, before, strict=False)
        ],
    }
    return render(request, "characters/versions.html", context)


@seated
def cast(request: HttpRequest, seat: Seat) -> HttpResponse:
    everyone = Cast(seat, retired=True)
    context = {
        "party": [seen for seen in everyone.party if not seen.retired],
        "npcs": [seen for seen in everyone.npcs if not seen.retired],
        "retired": [seen for seen in everyone.party + everyone.npcs if seen.retired],
        "links": system_for(seat.campaign.system).gm_links(seat.campaign) if seat.is_gm else (),
    }
    return render(request, "characters/cast.html", context)
