"""Carries wake-ups between processes, by PostgreSQL's LISTEN and NOTIFY. Idle on SQLite."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import Any

from django.db import Error, connection

from rpgtools.ops import database

CHANNEL = "rpgtools"
QUIET = 10  # seconds of silence before checking that the connection still lives
RETRY = 0.5

logger = logging.getLogger(__name__)


class Relay:
    def __init__(self, on_hint: Callable[[int], object], on_connect: Callable[[], None]) -> None:
        self.on_hint, self.on_connect = on_hint, on_connect
        self.name = secrets.token_hex(8)  # so that a process can ignore its own notifications
        self.lost = False

    def tell(self, campaign_id: int) -> None:
        if connection.vendor != "postgresql":
            return
        hint = f"{self.name} {campaign_id}"
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, hint])
        except Error:
            # The action is committed, so it must not look failed. The next heartbeat will send it.
            logger.exception("Could not wake the other workers")

    def start(self) -> None:
        if connection.vendor == "postgresql":
            threading.Thread(target=self._keep_listening, name="relay", daemon=True).start()

    def _keep_listening(self) -> None:
        while True:
            try:
                with database.connect_directly(database.SERVER) as listening:
                    self._listen(listening)
            except Exception as error:
                if not self.lost:
                    logger.warning("Not hearing other workers (%s); reconnecting", error)
                self.lost = True
                time.sleep(RETRY)

    def _listen(self, listening: Any) -> None:
        listening.execute(f"LISTEN {CHANNEL}")
        if self.lost:
            # The pooled connections probably died too, and requests would find that out slowly.
            connection.pool.check()  # type: ignore[attr-defined]
            self.lost = False
        self.on_connect()  # for whatever happened while nobody listened
        while True:
            for notice in listening.notifies(timeout=QUIET):
                sender, campaign_id = notice.payload.split()
                if sender != self.name:
                    self.on_hint(int(campaign_id))
            listening.execute("SELECT 1")
