"""Holds streams open outside Django, once an ordinary view has authorised them."""

import asyncio
import multiprocessing
import signal
import threading
import time
from collections.abc import Mapping
from types import FrameType
from typing import Any

from rpgtools.live.events import Listener, event
from rpgtools.live.hub import HEARTBEAT, Outbox, hub
from rpgtools.server import long_work
from rpgtools.server.protocol import Application, Receive, Scope, Send, client_of, refuse
from rpgtools.web import throttles

LISTENER = "rpgtools.listener"  # the key in the scope under which the view leaves one
LIFETIME = 3600  # seconds until a page must reconnect, and so prove its sign-in again
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold events back
]
OPENING = 4  # streams authorised at once: each takes a thread, and after a restart all come back


class Streams:
    def __init__(self, django: Application) -> None:
        self.django = django
        self.opening = asyncio.Semaphore(OPENING)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
        elif scope.get("method") == "GET" and scope["path"].endswith("/stream/"):
            await self._open(scope, receive, send)
        else:
            await self.django(scope, receive, send)

    async def _open(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[LISTENER] = None

        async def unless_streaming(message: Mapping[str, Any]) -> None:
            if scope[LISTENER] is None:
                await send(message)

        async with self.opening:
            await self.django(scope, receive, unless_streaming)
        if (listener := scope[LISTENER]) is None:
            return
        try:
            with (
                throttles.STREAMS_OF_PERSON.held(listener.holding_id),
                throttles.STREAMS_OF_ADDRESS.held(throttles.network_of(client_of(scope))),
                throttles.STREAMS.held(),
            ):
                await _stream(listener, receive, send)
        except throttles.Throttled as refusal:
            await refuse(scope, send, refusal)


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    hub.relay.start()
    if threading.current_thread() is threading.main_thread():
        _end_streams_on(signal.SIGINT)
        _end_streams_on(signal.SIGTERM)
    if supervisor := multiprocessing.parent_process():
        # A worker that outlived its killed supervisor would keep the port from the next start.
        threading.Thread(target=_stop_with, args=[supervisor], daemon=True).start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams_on(number: signal.Signals) -> None:
    """Streams never end by themselves, and the server waits for them before it says it stops."""
    loop, stop_server = asyncio.get_running_loop(), signal.getsignal(number)

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(hub.close)
        long_work.stopping.set()  # it would wait for an import too
        if callable(stop_server):
            stop_server(number, frame)

    signal.signal(number, stop)


def _stop_with(supervisor: multiprocessing.process.BaseProcess) -> None:
    supervisor.join()
    signal.raise_signal(signal.SIGTERM)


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
