"""Exporting, importing and deleting a campaign in the browser."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from resolution.archive import deleting, progress, reader, writer
from resolution.archive.importing import Import
from rpgtools.campaigns import guests, site_passphrase
from rpgtools.campaigns.access import gm_only, public
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.server import request_queue, size_limit
from rpgtools.text import fold
from rpgtools.web import downloads, uploads
from rpgtools.web.forms import Text
from rpgtools.web.pages import HtmxRequest, go, posted, status_of

IMPORT_COST = 5  # against the rate of new campaigns

_importing = threading.Lock()


class DeleteForm(forms.Form):
    use_required_attribute = False
    name = Text("To be sure, type the campaign’s name")


@gm_only
@require_safe
def export(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    name = f"{seat.campaign.name} {timezone.now():%Y-%m-%d}"
    return downloads.json_file(request, writer.export(seat.campaign), name)


def _may_import(request: HttpRequest) -> None:
    site_passphrase.check(request, IMPORT_COST)


@public
@size_limit.accepts(reader.SIZE, _may_import)
def import_campaign(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        if site_passphrase.locked(request):
            return go(request, reverse("passphrase"))
        return _import_page(request)
    site_passphrase.admit(request, IMPORT_COST)
    request_queue.leave()
    try:
        file = uploads.uploaded(request)
        with (
            progress.ForPage(request) as report,
            _in_turn(report),
            Import(file, report).staged() as show,
        ):
            seat = guests.take_new_seat(request, "", show)
    except Refusal as refusal:
        return _import_page(request, refusal)
    messages.success(
        request,
        f"{seat.campaign.name} is imported, and you are its GM. Send each player their new seat "
        "link; the old ones lead to the old table.",
    )
    return go(request, reverse("people", args=[seat.campaign.uid]))


def _import_page(request: HtmxRequest, refusal: Refusal | None = None) -> HttpResponse:
    template, asks_at = "resolution/archive/import.html", reverse("import_progress")
    return uploads.upload_page(request, template, reader.SIZE, refusal, progress_url=asks_at)


@contextmanager
def _in_turn(report: progress.Report) -> Iterator[None]:
    """A worker runs one import at a time, which bounds the memory and processor that they take."""
    wait = 0.0
    while not _importing.acquire(timeout=wait):
        report("Waiting for another import to finish", 0)
        connection.close()
        wait = 1.0
    try:
        yield
    finally:
        _importing.release()


@public
@require_safe
def import_progress(request: HttpRequest) -> HttpResponse:
    latest = progress.ForPage(request).latest()
    return JsonResponse({"doing": latest.doing, "share": latest.share} if latest else {})


@gm_only
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    form = DeleteForm(posted(request))
    if form.is_valid():
        if fold(form.cleaned_data["name"]) == fold(campaign.name):
            with acting(request, seat) as act:
                deleting.delete_campaign(act)
            messages.success(request, f"{campaign.name} has been deleted.")
            return go(request, reverse("home"))
        form.add_error("name", f"Nothing was deleted. This campaign is called {campaign.name}.")
    context = {
        "form": form,
        "entries": campaign.entries.count(),
        "characters": campaign.characters.count(),
    }
    return render(request, "resolution/archive/delete.html", context, status=status_of(form))
