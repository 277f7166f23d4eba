"""What sheet files and campaign archives share on their way in and out."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from rpgtools.jsonfile import size_in_words
from rpgtools.pages import INVALID, is_htmx
from rpgtools.refusal import Refusal


def download_headers(name: str) -> dict[str, str]:
    """For a JSON file of this name, less whatever a header or a file system would trip on."""
    printable = "".join(" " if unicodedata.category(c)[0] in "CZ" else c for c in name)
    stem = " ".join(re.sub(r'[\\/:*?"<>|;%]', " ", printable).split()).strip(". ") or "Unnamed"
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem}.json")
    return {"Content-Type": "application/json", "Content-Disposition": disposition or ""}


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """A file named on the command line."""
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise Refusal(f"The file can't be opened: {error.strerror}.") from None
    with file:
        yield file


def uploaded(request: HttpRequest) -> IO[bytes]:
    upload = request.FILES.get("file")
    if upload is None or upload.file is None:
        raise Refusal("Choose a file first.")
    return upload.file


def upload_page(
    request: HttpRequest, template: str, limit: int, refusal: Refusal | None = None
) -> HttpResponse:
    """A page around characters/upload_form.html. A refusal stands by the field."""
    upload = request.FILES.get("file")
    context = {
        "limit": limit,
        "limit_in_words": size_in_words(limit),
        "error": refusal,
        "file_name": upload.name if upload else "",
    }
    if refusal and is_htmx(request):
        template = "characters/upload_form.html"
    return render(request, template, context, status=INVALID if refusal else 200)


def for_terminal(text: str) -> str:
    """A file's words, unable to send control codes or to fail in the terminal's encoding."""
    plain = "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    encoding = sys.stdout.encoding or "utf-8"
    return plain.encode(encoding, "replace").decode(encoding)
