"""Lets a few requests into their views at a time, in order of arrival.

Django gives each request a new thread. In a burst, hundreds would share one interpreter: whichever
held SQLite's write lock would crawl, the others would time out on it, and each has a connection.
Views run on threads that are kept, since opening SQLite costs more than a small request does.
"""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import ContextVar
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from rpgtools.ops import database
from rpgtools.server.protocol import Receive, Send
from rpgtools.web import throttles

AT_ONCE = 3
OF_ONE_BROWSER = 2  # so that there is a place left, whatever one visitor sends
TURN = 2.0  # seconds; a longer request goes on without holding up other people's
THREADS = 100  # at most: one is started only when all are busy with longer requests

_leave: ContextVar[Callable[[], object]] = ContextVar("leave", default=lambda: None)
_answering: set[HttpRequest] = set()  # in their views, and not doing long work


def is_idle() -> bool:
    """Whether long work would keep no request waiting just now."""
    return not _answering


def leave() -> None:
    """For a view that is about to do long work: give up its place, and go on outside the queue."""
    _leave.get()()


class QueuedHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="view")
        self.on_a_kept_thread = sync_to_async(
            self._answer, thread_sensitive=False, executor=threads
        )
        self.places = asyncio.Semaphore(AT_ONCE)
        self.browsers = throttles.WaitingLine(OF_ONE_BROWSER)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        """Django's own would still start a thread, just for its signals. Here all share one."""
        if scope["method"] == "POST":
            receive = _deaf_after_body(receive)
        await self.handle(scope, receive, send)

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        """Queue only the view. A client that sends or reads slowly then holds no place."""
        loop, own = asyncio.get_running_loop(), self.browsers.of(_browser_of(request))
        with ExitStack() as held:
            await own.acquire()
            held.callback(own.release)
            await self.places.acquire()
            place = asyncio.create_task(asyncio.sleep(TURN))
            place.add_done_callback(lambda _: self.places.release())
            held.callback(place.cancel)
            _answering.add(request)
            held.callback(_answering.discard, request)
            _leave.set(lambda: loop.call_soon_threadsafe(held.close))
            return await super().run_get_response(request)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await self.on_a_kept_thread(request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        database.close_if_moved()
        keep = False
        try:
            response = self.get_response(request)
            # PostgreSQL's goes back to its pool, and a view that failed may have left a read open.
            keep = connection.vendor == "sqlite" and response.status_code < 400
            return response
        finally:
            if not keep:
                connection.close()


def _browser_of(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME) or throttles.address_of(request)


def _deaf_after_body(receive: Receive) -> Receive:
    """Django cancels a request whose client has gone, but a page saves as it closes."""
    arrived = False

    async def listen() -> Mapping[str, Any]:
        nonlocal arrived
        if arrived:
            await asyncio.Event().wait()  # until Django has answered, and cancels this
        message = await receive()
        arrived = not message.get("more_body")
        return message

    return listen
