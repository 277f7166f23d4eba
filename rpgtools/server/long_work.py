"""What work that takes seconds or minutes must do, so that no table waits for it."""

import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction

from rpgtools.refusal import Refusal
from rpgtools.server import request_queue
from rpgtools.web.throttles import AtOnce

stopping = threading.Event()  # set once the server has been told to stop


class Interrupted(Refusal):
    status = 503


class ShortWrites:
    """One job's writes, as many small transactions with room for other writers between them.

    SQLite has one write lock and no queue for it: whoever waits tries again now and then. A job
    that took the lock back at once would keep them out, so it stays away for as long as it held it.
    """

    def __init__(self) -> None:
        self.away_until = 0.0

    @contextmanager
    def next(self, *, pause: bool = True) -> Iterator[None]:
        stop_if_asked()
        if pause and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(0.0, self.away_until - time.monotonic()))
        with transaction.atomic():
            began = time.monotonic()
            yield
        ended = time.monotonic()
        self.away_until = ended + (ended - began)


class Turns:
    """One at a time, outside the request queue. Each that waits holds a thread, so few may."""

    def __init__(self, of_one: AtOnce, of_all: AtOnce) -> None:
        self.of_one, self.of_all = of_one, of_all
        self.working, self.counting = threading.Lock(), threading.Lock()

    @contextmanager
    def waiting(self, who: Hashable) -> Iterator[None]:
        held = ExitStack()
        try:
            with self.counting:
                held.enter_context(self.of_one.held(who))
                held.enter_context(self.of_all.held())
            request_queue.leave()
            yield
        finally:
            with self.counting:
                held.close()

    @contextmanager
    def next(self, who: Hashable) -> Iterator[None]:
        with self.waiting(who):
            if self.working.locked() and not connection.in_atomic_block:
                connection.close()  # others may need it while this waits
            with self.working:
                yield


def stop_if_asked() -> None:
    if stopping.is_set():
        raise Interrupted("The server is stopping. Try again when it is back.")
