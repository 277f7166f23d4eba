"""Files that are sent as they are made, so that their size costs no memory."""

import asyncio
import re
import unicodedata
from collections.abc import AsyncIterator, Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connections
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header
from django.utils.text import compress_sequence

Pieces = Generator[bytes, None, None]

UNFIT = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')  # for a file name on some system


def json_headers(name: str) -> dict[str, str]:
    """For a JSON file of this name, less whatever a header or a file system would trip on."""
    printable = "".join(" " if unicodedata.category(c)[0] in "CZ" else c for c in name)
    stem = " ".join(re.sub(r'[\\/:*?"<>|;%]', " ", printable).split()).strip(". ") or "Unnamed"
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem}.json")
    return {"Content-Type": "application/json", "Content-Disposition": disposition or ""}


def text_file(
    request: HttpRequest, text: Iterable[str], name: str, content_type: str
) -> StreamingHttpResponse:
    """`text` is read after the view has returned, and may use the database."""
    disposition = content_disposition_header(True, UNFIT.sub("_", name)) or ""
    headers = {"Content-Type": content_type, "Content-Disposition": disposition}
    return _streamed(request, (piece.encode() for piece in text), headers, _paced)


def json_file(request: HttpRequest, pieces: Pieces, name: str) -> StreamingHttpResponse:
    """The pieces are all taken on one thread, so they may come from one database snapshot."""
    return _streamed(request, pieces, json_headers(name), _on_one_thread)


def _streamed(
    request: HttpRequest,
    pieces: Pieces,
    headers: dict[str, str],
    as_async: Callable[[Pieces], AsyncIterator[bytes]],
) -> StreamingHttpResponse:
    # Django's middleware would gzip each piece apart, and Chromium reads only the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        pieces, headers["Content-Encoding"] = _gzipped(pieces), "gzip"
    # Under ASGI, Django reads a synchronous iterator whole before it sends anything.
    content = as_async(pieces) if isinstance(request, ASGIRequest) else pieces
    return StreamingHttpResponse(content, headers=headers)


def _gzipped(pieces: Pieces) -> Pieces:
    with closing(pieces):
        yield from filter(None, compress_sequence(pieces))


async def _paced(pieces: Pieces) -> AsyncIterator[bytes]:
    take = sync_to_async(lambda: next(pieces, None))
    while (piece := await take()) is not None:
        yield piece


async def _on_one_thread(pieces: Pieces) -> AsyncIterator[bytes]:
    thread = ThreadPoolExecutor(1, thread_name_prefix="export")
    try:
        while piece := await asyncio.wrap_future(thread.submit(next, pieces, b"")):
            yield piece
    finally:
        thread.submit(pieces.close)
        thread.submit(connections.close_all)
        thread.shutdown(wait=False)
