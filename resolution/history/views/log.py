"""The log from its first entry on, one entry by itself, and the log as a spreadsheet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from resolution.dice.audit import Auditor
from resolution.history import finds, searching
from resolution.history.filters import CURSORS, FilterForm
from resolution.history.names import known_scenes, stretches
from resolution.history.spreadsheet import lines
from resolution.history.zones import zone_of
from rpgtools.campaigns import followers, visible_entries
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.web import downloads
from rpgtools.web.pages import INVALID


@seated
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = FilterForm(seat, request.GET)
    if not form.is_valid():
        return _log(request, form, status=INVALID)
    finder = finds.Finder(seat, form.plain_terms, form.characters.values())
    if finder.terms and (key := request.GET.get("in")) in finds.LABELS:
        return _log(request, form, group=finder.group(key, request.GET.get("part")))
    groups = finder.groups() if finder.terms else []
    search = form.search(zone_of(request))
    before, after, at = (form.cleaned_data.get(name) for name in CURSORS)
    if after or "oldest" in request.GET:
        page = searching.page(search, lowest=after.pk + 1 if after else 0)
    else:
        page = searching.page(search, highest=before.pk - 1 if before else at and at.pk)
    # A search shows the roll that a follower sits on, since that may not have been found itself.
    if search.filters:
        entries = followers.hosts(seat, page.entries)
    else:
        entries = followers.attach(seat, page.entries, in_full=True)
    return _log(request, form, groups=groups, page=page, stretches=list(stretches(seat, entries)))


@seated
def spreadsheet(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    form, zone = FilterForm(seat, request.GET), zone_of(request)
    if not form.is_valid():
        return _log(request, form, status=INVALID)
    name = f"{seat.campaign.name} history.csv"
    return downloads.text_file(
        request, lines(form.search(zone), zone), name, "text/csv; charset=utf-8"
    )


@seated
def entry(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    visible = Entry.objects.visible_to(seat)
    row = get_object_or_404(visible.select_related("session"), uid=uid)
    causes, cause = [], row.target_id
    while cause:
        causes.append(cause)
        cause = visible.filter(pk=cause).values_list("target", flat=True).first()
    family = [row.pk]
    for member in family:  # the list grows, so follow-ups of follow-ups are found too
        family += visible.filter(target=member).values_list("pk", flat=True)
    related = followers.hosts(seat, visible_entries.load(seat, causes + family)[::-1])
    (this,) = (e for e in related if row.pk in (e.pk, *(each.pk for each in e.followers)))
    asked = next(each for each in (this, *this.followers) if each.pk == row.pk)
    parts = [part for each in (this, *this.followers) for part in each.parts]
    context = {
        "row": row,
        "asked": asked,
        "entry": this,
        "scene": next(iter(known_scenes(seat, pk=row.scene_id)), None),
        "causes": [each for each in related if each.pk < this.pk],
        "sequels": [each for each in related if each.pk > this.pk],
        "throws": Auditor(seat, only=parts).checked(parts),
    }
    return render(request, "resolution/history/entry.html", context)


def _log(request: HttpRequest, form: FilterForm, status: int = 200, **more: Any) -> HttpResponse:
    context = {"form": form, "query": form.query(), "in_force": list(form.in_force()), **more}
    context["zone"] = zone_of(request)
    context["in_dialog"] = request.headers.get("HX-Target") == "dialog-body"
    name = "found" if context["in_dialog"] else "log"
    return render(request, f"resolution/history/{name}.html", context, status=status)
