"""Work that a running server does by itself, on one thread. Apps `register` theirs in `ready`.

Each worker runs every chore at its start, every few minutes, and when woken. So a chore must be
quick when there is nothing to do, and safe to run in two workers at once.
"""

import logging
import threading
from collections.abc import Callable

from django.db import connections

from rpgtools.server import long_work
from rpgtools.server.protocol import Application, Receive, Scope, Send

EVERY = 300  # seconds

logger = logging.getLogger(__name__)
_chores: list[Callable[[], None]] = []
_woken = threading.Event()


def register(chore: Callable[[], None]) -> None:
    _chores.append(chore)


def wake() -> None:
    """Run them now, if this process is a server."""
    _woken.set()


class Chores:
    """The ASGI layer that runs them for as long as the server runs."""

    def __init__(self, inner: Application) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            threading.Thread(target=_keep_running, name="chores", daemon=True).start()
        await self.inner(scope, receive, send)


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
