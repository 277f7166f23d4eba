"""Holds streams open outside Django, once an ordinary view has authorised them."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from rpgtools.live.hub import HEARTBEAT, Outbox, hub
from rpgtools.live.news import Listener, event

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

LISTENER = "rpgtools.listener"  # the key in the scope under which the view leaves one
LIFETIME = 3600  # seconds until a page must reconnect, and so prove its sign-in again
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold events back
]


class Streams:
    def __init__(self, django: Application) -> None:
        self.django = django

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            return await self.django(scope, receive, send)
        scope[LISTENER] = None

        async def unless_streaming(message: Mapping[str, Any]) -> None:
            if scope[LISTENER] is None:
                await send(message)

        await self.django(scope, receive, unless_streaming)
        if scope[LISTENER] is not None:
            await _stream(scope[LISTENER], receive, send)
        return None


async def _stream(listener: Listener, receive: Receive, send: Send) -> None:
    outbox = hub.add(listener)
    watcher = asyncio.create_task(_end_on_disconnect(receive, outbox))
    ends = time.monotonic() + LIFETIME
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        events: str | None = event("beat")
        while events is not None:
            await send({"type": "http.response.body", "body": events.encode(), "more_body": True})
            events = await _next(outbox) if time.monotonic() < ends else None
        await send({"type": "http.response.body"})
    finally:
        watcher.cancel()
        hub.remove(listener)


async def _next(outbox: Outbox) -> str | None:
    try:
        async with asyncio.timeout(HEARTBEAT):
            return await outbox.get()
    except TimeoutError:
        return event("beat")


async def _end_on_disconnect(receive: Receive, outbox: Outbox) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    outbox.put_nowait(None)
