"""Importing Markdown files, and downloading the notebook as such."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from resolution.archive import progress
from resolution.notebook.files import exporting, importing, unpacking
from rpgtools import limits
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import check_may_act
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.server import request_queue, size_limit
from rpgtools.web import downloads, throttles, uploads
from rpgtools.web.jsonfile import size_in_words
from rpgtools.web.pages import INVALID, HtmxRequest

_imports = threading.BoundedSemaphore(limits.NOTEBOOK_IMPORTS)


@seated
@require_safe
def download(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    return downloads.zip_file(request, exporting.zipped(seat), f"{seat.campaign.name} notebook.zip")


def _may_import(request: HttpRequest, seat: Seat) -> None:
    check_may_act(seat)


@seated
@size_limit.accepts(limits.NOTEBOOK_UPLOAD, _may_import)
def import_pages(request: HtmxRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    _may_import(request, seat)
    try:
        sent = uploads.all_uploaded(request)
        with _room_to_import(), progress.ForPage(request) as tell, ExitStack() as held:
            request_queue.leave()
            report = importing.Import(seat, unpacking.Unpacked(sent, held), tell).run()
    except Refusal as refusal:
        return _page(request, INVALID, error=refusal)
    status = 200 if report.added or report.already else INVALID
    return _page(request, status, report=report)


@contextmanager
def _room_to_import() -> Iterator[None]:
    if not _imports.acquire(blocking=False):
        raise throttles.Throttled("Other notebooks are being imported. Try again in a minute.")
    try:
        yield
    finally:
        _imports.release()


def _page(request: HtmxRequest, status: int = 200, **context: Any) -> HttpResponse:
    context |= {
        "limit": limits.NOTEBOOK_UPLOAD,
        "limit_in_words": size_in_words(limits.NOTEBOOK_UPLOAD),
        "progress_url": reverse("import_progress"),
        "several": limits.FILES_AT_ONCE,
    }
    sent = bool(request.htmx) and request.method == "POST"
    template = "resolution/notebook/import.html" + "#answer" * sent
    return render(request, template, {**context, "sent": sent}, status=status)
