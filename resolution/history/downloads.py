"""Files that are sent as they are made, so that their size costs no memory."""

import re
from collections.abc import AsyncIterator, Iterable, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header
from django.utils.text import compress_sequence

UNFIT = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')  # for a file name on some system


def download(
    request: HttpRequest, text: Iterable[str], name: str, content_type: str
) -> StreamingHttpResponse:
    """`text` is read after the view has returned, and may use the database."""
    chunks: Iterator[bytes] = (piece.encode() for piece in text)
    headers = {"Content-Disposition": content_disposition_header(True, UNFIT.sub("_", name))}
    # Django's middleware would make a gzip member of each async chunk; Chromium reads only one.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        chunks, headers["Content-Encoding"] = compress_sequence(chunks), "gzip"
    # Under ASGI, Django reads a synchronous iterator whole before it sends anything.
    content = _paced(chunks) if isinstance(request, ASGIRequest) else chunks
    return StreamingHttpResponse(content, content_type=content_type, headers=headers)


async def _paced(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    take = sync_to_async(lambda: next(chunks, None))
    while (chunk := await take()) is not None:
        yield chunk
