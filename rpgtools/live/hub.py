"""Wakes a campaign's streams when it changes.

A wake-up carries no data: the streams read the database, so a lost one only delays them.
"""

import asyncio
import contextlib
import contextvars
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import connection

from rpgtools.live.events import Listener, Update, event, gather, patch_events
from rpgtools.live.relay import Relay

HEARTBEAT = 15  # seconds; it also picks up what another process wrote without a wake-up
RETRY = 1
HEAD_START = 0.05  # seconds at most that a writer waits for its table to be told
QUEUED = 64  # batches that a slow reader may fall behind before it must reconnect

Outbox = asyncio.Queue[str | None]  # None ends the stream

logger = logging.getLogger(__name__)


class Room:
    """One campaign's listeners, and the task that reads for them."""

    def __init__(self, readers: ThreadPoolExecutor) -> None:
        self.readers = readers
        self.outboxes: dict[Listener, Outbox] = {}
        self.woken = asyncio.Event()
        self.writers: list[threading.Event] = []  # each is set once the next read is sent
        # An empty context, or the task would keep the first request's objects alive.
        self.task = asyncio.create_task(self._run(), context=contextvars.Context())

    def wake(self, writer: threading.Event | None = None) -> None:
        if writer:
            self.writers.append(writer)
        self.woken.set()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await self.woken.wait()
            self.woken.clear()
            listeners, writers, self.writers = list(self.outboxes), self.writers, []
            try:
                updates = await loop.run_in_executor(self.readers, _read, listeners)
            except Exception:
                logger.exception("Could not read the journal; trying again")
                await asyncio.sleep(RETRY)
                self.woken.set()
                continue
            for listener, update in zip(listeners, updates, strict=True):
                self._deliver(listener, update)
            for writer in writers:
                loop.call_soon(writer.set)  # behind the streams that have just been woken
            if any(update.patch for update in updates):
                drawn = await loop.run_in_executor(self.readers, patch_events, updates)
                for listener, events in zip(listeners, drawn, strict=True):
                    if events and (outbox := self.outboxes.get(listener)):
                        outbox.put_nowait(events)

    def _deliver(self, listener: Listener, update: Update) -> None:
        outbox = self.outboxes.get(listener)
        if outbox is None:
            return
        listener.position, listener.revision = update.position, update.revision
        events = update.events
        if listener.opening and not update.last:
            # It comes last, so a page that hears it knows that no proxy is holding events back.
            events, listener.opening = events + event("ready"), False
        if events:
            outbox.put_nowait(events)
        if update.last or outbox.qsize() >= QUEUED:
            outbox.put_nowait(None)
            del self.outboxes[listener]


def _read(listeners: list[Listener]) -> list[Update]:
    try:
        return gather(listeners) if listeners else []
    except Exception:
        connection.close()  # this thread keeps its connection, which may be the dead part
        raise


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self.loop: asyncio.AbstractEventLoop | None = None
        self.readers = ThreadPoolExecutor(2, thread_name_prefix="live")
        self.relay = Relay(on_hint=self._hear, on_connect=self._wake_all)
        self.closed = False

    def add(self, listener: Listener) -> Outbox:
        self.loop = asyncio.get_running_loop()
        if listener.campaign_id not in self.rooms:
            self.rooms[listener.campaign_id] = Room(self.readers)
        room = self.rooms[listener.campaign_id]
        outbox = room.outboxes[listener] = Outbox()
        room.woken.set()
        if self.closed:
            outbox.put_nowait(None)
        return outbox

    def remove(self, listener: Listener) -> None:
        if room := self.rooms.get(listener.campaign_id):
            room.outboxes.pop(listener, None)
            if not room.outboxes:
                room.task.cancel()
                del self.rooms[listener.campaign_id]

    def on_commit(self, campaign_id: int, **_: Any) -> None:
        """Wake the campaign's streams, and wait briefly until they have been sent the change.

        This runs on the thread that wrote. Only one thread runs Python at a time, so if this one
        went straight on to render its own response, everyone else at the table would wait for that.
        """
        self.relay.tell(campaign_id)
        told = threading.Event()
        if self._hear(campaign_id, writer=told):
            told.wait(HEAD_START)

    def _hear(self, campaign_id: int, writer: threading.Event | None = None) -> bool:
        """Whether anyone is listening to that campaign in this process."""
        if self.loop and not self.closed and (room := self.rooms.get(campaign_id)):
            self.loop.call_soon_threadsafe(room.wake, writer)
            return True
        return False

    def _wake_all(self) -> None:
        for campaign_id in list(self.rooms):
            self._hear(campaign_id)

    def close(self) -> None:
        self.closed = True
        for room in self.rooms.values():
            for outbox in room.outboxes.values():
                outbox.put_nowait(None)


hub = Hub()
