"""Exporting, importing and deleting a campaign in the browser."""

import asyncio
from collections.abc import AsyncIterator, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django import forms
from django.contrib import messages
from django.core.handlers.asgi import ASGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import compress_sequence
from django.views.decorators.http import require_safe

from characters import transfer
from resolution.archive import deleting, reading, writing
from resolution.archive.importing import Import
from rpgtools import uploads
from rpgtools.campaigns import founding, guests
from rpgtools.campaigns.access import gm_only, public
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.forms import Text
from rpgtools.pages import go, posted, status_of
from rpgtools.refusal import Refusal
from rpgtools.text import fold

IMPORT = "resolution/archive/import.html"


class DeleteForm(forms.Form):
    use_required_attribute = False
    name = Text("To be sure, type the campaign’s name")


@gm_only
@require_safe
def export(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    headers = transfer.download_headers(f"{seat.campaign.name} {timezone.now():%Y-%m-%d}")
    pieces = writing.export(seat.campaign)
    # Django's middleware would gzip each piece apart, and Chromium reads only the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        pieces, headers["Content-Encoding"] = _gzipped(pieces), "gzip"
    asgi = isinstance(request, ASGIRequest)
    return StreamingHttpResponse(_on_one_thread(pieces) if asgi else pieces, headers=headers)


@uploads.accepts(reading.SIZE)
@public
def import_campaign(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        if founding.locked(request):
            return go(request, reverse("passphrase"))
        return transfer.upload_page(request, IMPORT, reading.SIZE)
    founding.admit(request, cost=5)
    try:
        checked = Import(transfer.uploaded(request))
        seat = guests.take_new_seat(request, "", checked.save)
    except Refusal as refusal:
        return transfer.upload_page(request, IMPORT, reading.SIZE, refusal)
    messages.success(
        request,
        f"{seat.campaign.name} is imported, and you are its GM. Send each player their new seat "
        "link; the old ones lead to the old table.",
    )
    return go(request, reverse("people", args=[seat.campaign.uid]))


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


def _gzipped(pieces: Generator[bytes, None, None]) -> Generator[bytes, None, None]:
    with closing(pieces):
        yield from filter(None, compress_sequence(pieces))


async def _on_one_thread(pieces: Generator[bytes, None, None]) -> AsyncIterator[bytes]:
    """Under ASGI Django would buffer a plain iterator whole. A snapshot belongs to its thread."""
    thread = ThreadPoolExecutor(1, thread_name_prefix="export")
    try:
        while piece := await asyncio.wrap_future(thread.submit(next, pieces, b"")):
            yield piece
    finally:
        thread.submit(pieces.close)
        thread.submit(connections.close_all)
        thread.shutdown(wait=False)
