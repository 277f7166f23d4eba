"""Work that a running server does by itself, on one thread. Apps `register` theirs in `ready`.

Each worker runs every chore at its start, every few minutes, and when woken. So a chore must be
quick when there is nothing to do, and safe to run in two workers at once.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from typing import Any, Protocol

from django.db import connections

from rpgtools.server import long_work
from rpgtools.server.protocol import Application, Receive, Scope, Send

EVERY = 300  # seconds


class Service(Protocol):
    """Work that must not wait behind a chore, and so has threads of its own."""

    def start(self) -> None: ...

    def stop(self) -> None:
        """Wait briefly for what is under way. `long_work.stopping` is set by now."""


logger = logging.getLogger(__name__)
_services: set[Service] = set()
_chores: list[Callable[[], None]] = []
_woken = threading.Event()


def register(chore: Callable[[], None]) -> None:
    _chores.append(chore)


def register_service(service: Service) -> None:
    _services.add(service)


def wake() -> None:
    """Run them now, if this process is a server."""
    _woken.set()


class Chores:
    """The ASGI layer that runs them for as long as the server runs."""

    def __init__(self, inner: Application) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            return await self.inner(scope, receive, send)

        async def stopping_services(message: Any) -> None:
            if message["type"] == "lifespan.shutdown.complete":
                for service in _services:
                    await asyncio.to_thread(service.stop)
            await send(message)

        threading.Thread(target=_keep_running, name="chores", daemon=True).start()
        for service in _services:
            service.start()
        return await self.inner(scope, receive, stopping_services)


def _keep_running() -> None:
    while not long_work.stopping.is_set():
        _woken.clear()
        for chore in _chores:
            try:
                chore()
            except long_work.Interrupted:
                return
            except Exception:
                logger.exception("%s failed, and will be tried again", chore.__name__)
            finally:
                connections.close_all()
        _woken.wait(EVERY)
