"""The upload page, which sheet files, campaign archives and notes share."""

from typing import IO

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rpgtools.refusal import Refusal
from rpgtools.web.jsonfile import size_in_words
from rpgtools.web.pages import INVALID, HtmxRequest


def uploaded(request: HttpRequest) -> IO[bytes]:
    upload = request.FILES.get("file")
    if upload is None or upload.file is None:
        raise Refusal("Choose a file first.")
    return upload.file


def all_uploaded(request: HttpRequest) -> list[tuple[str, IO[bytes]]]:
    """Each with its name."""
    files = [(each.name or "", each.file) for each in request.FILES.getlist("file") if each.file]
    if not files:
        raise Refusal("Choose a file first.")
    return files


def upload_page(
    request: HtmxRequest,
    template: str,
    limit: int,
    refusal: Refusal | None = None,
    *,
    progress_url: str = "",
) -> HttpResponse:
    """A page that includes upload_form.html. A refusal is shown beside the file field.

    Once the file is sent, the page asks `progress_url` how far the work on it has got.
    """
    upload = request.FILES.get("file")
    context = {
        "limit": limit,
        "limit_in_words": size_in_words(limit),
        "error": refusal,
        "progress_url": progress_url,
        "file_name": upload.name if upload else "",
    }
    if refusal and request.htmx:
        template = "upload_form.html"
    return render(request, template, context, status=INVALID if refusal else 200)
