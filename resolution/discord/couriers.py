"""The threads that deliver: one for each webhook that has something due, off the request queue."""

import logging
import threading
import time

from django.conf import settings
from django.db import connection, connections
from django.db.models import Exists, OuterRef
from django.db.models.functions import Greatest
from django.utils import timezone

from resolution.discord.models import Delivery, Webhook
from rpgtools.server import long_work

MOST_AT_ONCE = 32
LOOK_EVERY = 30.0  # seconds; for what a command, or a worker that has since died, left waiting
AFTER_A_FAULT = 2.0  # seconds before a courier that failed is started again
STOPPING_WAIT = 3.0  # seconds that a stopping server gives the requests that are under way

logger = logging.getLogger(__name__)


class Dispatcher:
    """Every worker has one. `delivering.deliver` keeps them out of each other's way."""

    def __init__(self) -> None:
        self.woken = threading.Event()
        self.couriers: dict[int, threading.Thread] = {}

    def wake(self) -> None:
        self.woken.set()

    def start(self) -> None:
        if settings.DISCORD:
            threading.Thread(target=self._keep_running, name="discord", daemon=True).start()

    def stop(self) -> None:
        """A message that was sent and not recorded would be sent again."""
        deadline = time.monotonic() + STOPPING_WAIT
        for courier in list(self.couriers.values()):
            courier.join(max(0, deadline - time.monotonic()))

    def _keep_running(self) -> None:
        alone = connection.vendor == "sqlite"  # so any hold is that of a server that has died
        while not long_work.stopping.is_set():
            self.woken.clear()
            try:
                if alone:
                    Webhook.objects.exclude(courier="").update(
                        courier="", held_until=timezone.now()
                    )
                    alone = False
                rest = self._dispatch()
            except Exception:
                logger.exception("Could not look for deliveries to Discord")
                rest = LOOK_EVERY
            finally:
                connections.close_all()
            self.woken.wait(rest)

    def _dispatch(self) -> float:
        """Start a courier for each webhook that is due. Returns the seconds until the next is."""
        waiting = Webhook.objects.filter(
            Exists(Delivery.objects.filter(webhook=OuterRef("pk"))),
            stopped=False,
            campaign__purge_after=None,
        ).annotate(due=Greatest("not_before", "held_until"))
        for pk, due in waiting.order_by("due").values_list("pk", "due"):
            if (rest := (due - timezone.now()).total_seconds()) > 0:
                return min(float(rest), LOOK_EVERY)
            if pk not in self.couriers and len(self.couriers) < MOST_AT_ONCE:
                courier = threading.Thread(target=self._deliver, args=[pk], daemon=True)
                self.couriers[pk] = courier
                courier.start()
        return LOOK_EVERY

    def _deliver(self, pk: int) -> None:
        from resolution.discord import delivering  # a site with no webhook never loads httpx

        try:
            delivering.deliver(pk)
        except Exception:
            logger.exception("A delivery to Discord failed, and will be tried again")
            long_work.stopping.wait(AFTER_A_FAULT)
        finally:
            connections.close_all()
            del self.couriers[pk]
            self.wake()


dispatcher = Dispatcher()
