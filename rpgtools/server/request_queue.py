"""Lets a few requests into their views at a time, in order of arrival.

Django gives each request a thread. In a burst, hundreds would share one interpreter: whichever
held SQLite's write lock would crawl, the others would time out on it, and each has a connection.
"""

import asyncio

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase

AT_ONCE = 3
TURN = 2.0  # seconds; a longer request, such as an import, goes on without holding up the queue


class QueuedHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.places = asyncio.Semaphore(AT_ONCE)

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        """The body is in by now and the answer goes out later, so a slow line takes no place."""
        await self.places.acquire()
        place = asyncio.create_task(asyncio.sleep(TURN))
        place.add_done_callback(lambda _: self.places.release())
        try:
            return await super().run_get_response(request)
        finally:
            place.cancel()
