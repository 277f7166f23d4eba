"""Refuses a request before it is read, since Django spools a whole body before any view runs."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve

from rpgtools.refusal import Refusal
from rpgtools.server import connections
from rpgtools.server.protocol import Application, Receive, Scope, Send, client_of, refuse
from rpgtools.web import throttles

SMALL = 250_000  # bytes in a body that is simply let in
REQUEST_BYTES = 2_500_000
WRAPPING = 100_000  # room for a form's other fields around its file
ASKING = "rpgtools.asking"  # in the scope of a request that only asks whether a file may be sent
GO_AHEAD = 204

View = Callable[..., HttpResponseBase]


class TooLarge(Refusal):
    status = 413

    def __init__(self, most: int) -> None:
        size = f"{most / 1e6:,.1f}".removesuffix(".0")
        super().__init__(f"That is too large to send: the limit here is {size} MB.")


class HeadTooLarge(Refusal):
    status = 431


class Stalled(Refusal):
    status = 408


def accepts(size: int, check: Callable[..., None] | None = None) -> Callable[[View], View]:
    """This view takes a file of up to so many bytes. Put this below its access decorator.

    Before a large body is read, that decorator runs, and then `check` with the view's arguments.
    Either may refuse. A small body is not asked about, so the view must make the same check.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def asked_first(request: HttpRequest, *arguments: Any, **more: Any) -> HttpResponseBase:
            if ASKING not in getattr(request, "scope", ()):
                return view(request, *arguments, **more)
            if check:
                check(request, *arguments, **more)
            return HttpResponse(status=GO_AHEAD)

        asked_first.accepts = size  # type: ignore[attr-defined]
        return asked_first

    return decorate


class SizeLimit:
    def __init__(self, inner: Application) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.inner(scope, receive, send)
        if _head_size(scope) > connections.HEAD_BYTES:
            said = "That address, or this browser’s cookies for the site, are too long to accept."
            bare = {**scope, "headers": [], "query_string": b""}
            return await refuse(bare, send, HeadTooLarge(said))
        scope["headers"] = [(name, _harmless(name, value)) for name, value in scope["headers"]]
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        if declared <= SMALL and b"transfer-encoding" not in headers:
            return await self.inner(scope, receive, send)
        try:
            await self._large(scope, receive, send, declared)
        except Refusal as refusal:
            await refuse(scope, send, refusal)
        return None

    async def _large(self, scope: Scope, receive: Receive, send: Send, declared: int) -> None:
        file = _file_size_at(scope["path"])
        most, allowed = (file, file + WRAPPING) if file else (REQUEST_BYTES, REQUEST_BYTES)
        if declared > allowed:
            raise TooLarge(most)
        address = throttles.network_of(client_of(scope))
        with ExitStack() as held:
            held.enter_context(throttles.LARGE_FORMS_OF_ADDRESS.held(address))
            if file and not await self._may_send(scope, send):
                return
            if (declared or allowed) > REQUEST_BYTES:
                held.enter_context(throttles.UPLOADS_OF_ADDRESS.held(address))
                held.enter_context(throttles.UPLOADS.held())
            await self.inner(scope, _watched(receive, allowed, TooLarge(most)), send)

    async def _may_send(self, scope: Scope, send: Send) -> bool:
        """Put the request to its view without the body. A refusal goes straight to the client."""
        about_the_body = (b"content-length", b"content-type", b"transfer-encoding")
        headers = [(name, value) for name, value in scope["headers"] if name not in about_the_body]
        no_body: asyncio.Queue[Mapping[str, Any]] = asyncio.Queue()
        no_body.put_nowait({"type": "http.request"})
        status = 0

        async def if_refused(message: Mapping[str, Any]) -> None:
            nonlocal status
            status = message.get("status", status)
            if status != GO_AHEAD:
                await send(message)

        asking = {**scope, "method": "GET", "headers": headers, ASKING: True}
        await self.inner(asking, no_body.get, if_refused)
        return status == GO_AHEAD


def _watched(receive: Receive, allowed: int, too_large: TooLarge) -> Receive:
    """Gives up on a body that outgrows its limit, or stops coming."""
    received, whole = 0, False

    async def watched() -> Mapping[str, Any]:
        nonlocal received, whole
        try:
            async with asyncio.timeout(None if whole else connections.PATIENCE):
                message = await receive()
        except TimeoutError:
            raise Stalled("That stopped arriving before it was whole. Send it again.") from None
        received += len(message.get("body", b""))
        whole = not message.get("more_body")
        if received > allowed:
            raise too_large
        return message

    return watched


def _file_size_at(path: str) -> int:
    try:
        return int(getattr(resolve(path).func, "accepts", 0))
    except Resolver404:
        return 0


def _head_size(scope: Scope) -> int:
    headers = sum(len(name) + len(value) + 4 for name, value in scope["headers"])
    return headers + len(scope["path"]) + len(scope["query_string"])


def _harmless(name: bytes, value: bytes) -> bytes:
    """The header without what would take quadratic time to read. No browser sends us either."""
    if name == b"cookie" and b"\\" in value:  # slow to unquote before Python 3.11.10
        return b";".join(cookie for cookie in value.split(b";") if b"\\" not in cookie)
    if name == b"content-type":  # Django would decode the form with any codec, even Punycode
        kind, *options = value.split(b";")
        return b";".join([kind, *(o for o in options if o.lower().lstrip()[:9] == b"boundary=")])
    return value
