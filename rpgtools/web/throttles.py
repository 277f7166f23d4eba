"""How often, and how many at once. A whole club may share an address, so those limits are wide.

Each worker counts in its own memory, which keeps a flood away from the database.
"""

import asyncio
import ipaddress
import math
import threading
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest

from rpgtools.refusal import Refusal

MINUTE = 60
_counting = threading.Lock()


class Throttled(Refusal):
    status = 429

    def __init__(self, message: str, wait: int = MINUTE) -> None:
        super().__init__(message)
        self.wait = wait


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    seconds: int

    def spend(self, who: str, cost: int = 1) -> None:
        with _counting:
            spent, ends = self.check(who, cost)
            caches["throttles"].set(self._key(who), (spent + cost, ends), ends - time.time())

    def check(self, who: str, cost: int = 1) -> tuple[int, float]:
        """Refuses as `spend` would. Returns what is spent so far, and when the count ends."""
        now = time.time()
        spent, ends = caches["throttles"].get(self._key(who), (0, now + self.seconds))
        if spent + cost > self.most * settings.THROTTLE_SCALE:
            wait = max(1, math.ceil(ends - now))
            raise Throttled(f"Too many {self.what}. Try again in {_roughly(wait)}.", wait)
        return spent, ends

    def _key(self, who: str) -> str:
        return f"{self.what.replace(' ', '-')}:{who}"


@dataclass(frozen=True)
class AtOnce:
    """Any thread may `check`. Only the event loop's thread may count without a lock of its own."""

    what: str
    most: int
    _open: Counter[Hashable] = field(default_factory=Counter)

    def held(self, who: Hashable = None) -> AbstractContextManager[None]:
        self.check(who)
        return self.counted(who)

    def check(self, who: Hashable = None) -> None:
        most = self.most * settings.THROTTLE_SCALE
        if self._open[who] >= most:
            raise Throttled(f"Too many {self.what}: the limit is {most:,} at once.")

    @contextmanager
    def counted(self, who: Hashable = None) -> Iterator[None]:
        self._open[who] += 1
        try:
            yield
        finally:
            self._open[who] -= 1
            if not self._open[who]:
                del self._open[who]


class WaitingLine:
    """So many at once for each visitor, whose others wait their turn and are not refused."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._places: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, who: Hashable) -> asyncio.Semaphore:
        """It is forgotten once nobody holds it or waits for it."""
        return self._places.setdefault(who, asyncio.Semaphore(self.most))


WRITES = Rate("changes in one minute", 600, MINUTE)  # previews and autosaves count too
JOINS = Rate("people joining from your network", 300, 10 * MINUTE)
GUESTS = Rate("new visitors from your network", 400, 10 * MINUTE)
CAMPAIGNS = Rate("new campaigns from your network", 100, 10 * MINUTE)
SHEETS = Rate("new sheets from your network", 100, 10 * MINUTE)  # outside campaigns
PICTURES = Rate("pictures from your network", 200, 10 * MINUTE)  # a new crop counts too
PASSWORDS = Rate("passwords tried from your network", 100, 10 * MINUTE)
# Discord shuts out a whole site that keeps sending to webhooks that don't work.
WEBHOOKS = Rate("Discord webhooks tried from your network", 60, 10 * MINUTE)

STREAMS_OF_PERSON = AtOnce("open pages of yours at this table", 20)
STREAMS_OF_ADDRESS = AtOnce("open tables on your network", 2_000)
STREAMS = AtOnce("open tables on this server", 10_000)
LARGE_FORMS_OF_ADDRESS = AtOnce("long texts or files being sent from your network", 8)
UPLOADS_OF_ADDRESS = AtOnce("large uploads from your network", 2)
UPLOADS = AtOnce("large uploads to this server", 8)
PICTURES_OF_ADDRESS = AtOnce("pictures from your network waiting their turn", 8)
PICTURES_WAITING = AtOnce("pictures waiting their turn on this server", 40)
SEARCHES_OF_SEAT = AtOnce("searches of yours waiting their turn", 3)
SEARCHES = AtOnce("searches waiting their turn on this server", 20)
DOWNLOADS_OF_ADDRESS = AtOnce("downloads on your network", 12)
DOWNLOADS = AtOnce("downloads from this server", 100)


def address_of(request: HttpRequest) -> str:
    """Behind a proxy named in RPGTOOLS_PROXIES, uvicorn has put the visitor's address here."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


def person_of(request: HttpRequest) -> str:
    return f"user-{request.user.pk}" if request.user.is_authenticated else address_of(request)


def network_of(address: str) -> str:
    """An IPv6 household has a whole /64 to pick addresses from, so that counts as one."""
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return "0.0.0.0"
    if isinstance(ip, ipaddress.IPv4Address):
        return str(ip)
    return str(ip.ipv4_mapped or ipaddress.IPv6Address(int(ip) >> 64 << 64))


def _roughly(seconds: int) -> str:
    return "a minute" if seconds <= MINUTE else f"{math.ceil(seconds / MINUTE)} minutes"
