"""What work that takes seconds or minutes must do, so that no table waits for it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from rpgtools.refusal import Refusal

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
    def next(self) -> Iterator[None]:
        stop_if_asked()
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(0.0, self.away_until - time.monotonic()))
        with transaction.atomic():
            began = time.monotonic()
            yield
        ended = time.monotonic()
        self.away_until = ended + (ended - began)


def stop_if_asked() -> None:
    if stopping.is_set():
        raise Interrupted("The server is stopping. Try again when it is back.")
