"""Refuses oversized requests at the door: Django spools a whole body before any view runs."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any, TypeVar

from django.urls import Resolver404, resolve

from rpgtools.refusal import Refusal
from rpgtools.server.protocol import Application, Receive, Scope, Send, client_of, refuse
from rpgtools.web import throttles

REQUEST_BYTES = 2_500_000
WRAPPING = 100_000  # room for a form's other fields around its file

View = TypeVar("View", bound=Callable[..., Any])


class TooLarge(Refusal):
    status = 413

    def __init__(self, most: int) -> None:
        super().__init__(f"That is too large to send: the limit here is {most / 1e6:,.3g} MB.")


def accepts(size: int) -> Callable[[View], View]:
    """This view takes a file of up to so many bytes."""

    def mark(view: View) -> View:
        view.accepts = size  # type: ignore[attr-defined]
        return view

    return mark


class SizeLimit:
    def __init__(self, inner: Application) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        declared = int(headers.get(b"content-length", 0))
        if declared <= REQUEST_BYTES and b"transfer-encoding" not in headers:
            return await self.inner(scope, receive, send)
        most = _limit_at(scope["path"])
        allowed = most + WRAPPING if most > REQUEST_BYTES else most
        received = 0

        async def counted() -> Mapping[str, Any]:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > allowed:
                raise TooLarge(most)
            return message

        try:
            if declared > allowed:
                raise TooLarge(most)
            with ExitStack() as held:
                if most > REQUEST_BYTES:
                    address = throttles.network_of(client_of(scope))
                    held.enter_context(throttles.UPLOADS_OF_ADDRESS.held(address))
                    held.enter_context(throttles.UPLOADS.held())
                await self.inner(scope, counted, send)
        except Refusal as refusal:
            await refuse(scope, send, refusal)
        return None


def _limit_at(path: str) -> int:
    try:
        return max(REQUEST_BYTES, getattr(resolve(path).func, "accepts", 0))
    except Resolver404:
        return REQUEST_BYTES
