"""Files that are sent as they are made, so that their size costs no memory.

A download is made at the server's own speed, into a temporary file that its reader follows. So a
slow reader holds that file and nothing else: no thread of ours, snapshot or database connection.
"""

import asyncio
import re
import tempfile
import threading
import unicodedata
from collections.abc import AsyncGenerator, AsyncIterator, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.core.handlers.asgi import ASGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header
from django.utils.text import compress_sequence

from rpgtools.web import throttles

Pieces = Generator[bytes, None, None]

UNFIT = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')  # for a file name on some system
COMPRESSED = ("image/webp", "application/zip")  # gzip would only make them grow
PIECE = 2**16  # bytes
MADE_AT_ONCE = 3

_makers = ThreadPoolExecutor(MADE_AT_ONCE, thread_name_prefix="download")
_own_turn = throttles.WaitingLine(1)  # so that one address never has every maker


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
    return _streamed(request, (piece.encode() for piece in text), _headers(name, content_type))


def zip_file(request: HttpRequest, pieces: Pieces, name: str) -> StreamingHttpResponse:
    return _streamed(request, pieces, _headers(name, "application/zip"))


def _headers(name: str, content_type: str) -> dict[str, str]:
    disposition = content_disposition_header(True, UNFIT.sub("_", name)) or ""
    return {"Content-Type": content_type, "Content-Disposition": disposition}


def json_file(request: HttpRequest, pieces: Pieces, name: str) -> StreamingHttpResponse:
    """The pieces are all taken on one thread, so they may come from one database snapshot."""
    return _streamed(request, pieces, json_headers(name))


def from_disk(request: HttpRequest, data: bytes, headers: dict[str, str]) -> HttpResponseBase:
    """Bytes that are at hand, such as a picture's. A slow reader holds only a piece in memory."""
    headers = {**headers, "Content-Length": str(len(data))}
    if len(data) <= PIECE or not isinstance(request, ASGIRequest):
        return HttpResponse(data, headers=headers)
    return StreamingHttpResponse(_OnDisk(data), headers=headers)


class _OnDisk:
    """A response's content. Django closes it however the response ends."""

    def __init__(self, data: bytes) -> None:
        self.file = _GrowingFile()
        self.file.append(data)
        self.close = self.file.close

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while piece := self.file.read():
            yield piece


def _streamed(
    request: HttpRequest, pieces: Pieces, headers: dict[str, str]
) -> StreamingHttpResponse:
    address = throttles.address_of(request)
    throttles.DOWNLOADS_OF_ADDRESS.check(address)
    throttles.DOWNLOADS.check()
    # Django's middleware would gzip each piece apart, and Chromium reads only the first.
    accepted = re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
    if accepted and headers["Content-Type"] not in COMPRESSED:
        pieces, headers["Content-Encoding"] = _gzipped(pieces), "gzip"
    content = Download(pieces, address) if isinstance(request, ASGIRequest) else pieces
    return StreamingHttpResponse(content, headers=headers)


def _gzipped(pieces: Pieces) -> Pieces:
    with closing(pieces):
        yield from filter(None, compress_sequence(pieces))


class Download:
    """A response's content. Django closes it, from another thread, however the response ends."""

    def __init__(self, pieces: Pieces, address: str) -> None:
        self.pieces, self.address = pieces, address
        self.sending = self._send()
        self.loop: asyncio.AbstractEventLoop | None = None

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self.sending

    def close(self) -> None:
        async def stop() -> None:
            await self.sending.aclose()

        if self.loop:
            asyncio.run_coroutine_threadsafe(stop(), self.loop)

    async def _send(self) -> AsyncGenerator[bytes, None]:
        self.loop = asyncio.get_running_loop()
        with (
            throttles.DOWNLOADS_OF_ADDRESS.counted(self.address),
            throttles.DOWNLOADS.counted(),
            closing(_GrowingFile()) as file,
        ):
            making = asyncio.create_task(self._make(file))
            while True:
                was_made = making.done()
                if piece := file.read():
                    yield piece
                    await asyncio.sleep(0)  # a fast reader must not keep the event loop either
                elif was_made:
                    making.result()  # a failure cuts the download off, so it can't pass for whole
                    return
                else:
                    await asyncio.wait([making], timeout=0.05)

    async def _make(self, file: "_GrowingFile") -> None:
        async with _own_turn.of(self.address):
            await asyncio.wrap_future(_makers.submit(_fill, file, self.pieces))


def _fill(file: "_GrowingFile", pieces: Pieces) -> None:
    try:
        with closing(pieces):
            while not file.closed and (piece := next(pieces, None)) is not None:
                file.append(piece)
    finally:
        connections.close_all()


class _GrowingFile:
    """One thread appends, while another reads on from where it was, or closes it."""

    def __init__(self) -> None:
        self.file = tempfile.SpooledTemporaryFile(PIECE)  # noqa: SIM115
        self.lock = threading.Lock()
        self.taken = 0
        self.closed = False

    def append(self, piece: bytes) -> None:
        with self.lock:
            if not self.closed:
                self.file.seek(0, 2)
                self.file.write(piece)

    def read(self) -> bytes:
        with self.lock:
            self.file.seek(self.taken)
            piece = self.file.read(PIECE)
        self.taken += len(piece)
        return piece

    def close(self) -> None:
        with self.lock:
            self.closed = True
            self.file.close()
