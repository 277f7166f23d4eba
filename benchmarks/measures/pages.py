"""Pages against the floor, and long logs against short ones. Times are medians."""

from collections.abc import Mapping
from itertools import islice
from statistics import median
from typing import NamedTuple

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.client import HOST, Person, connected
from benchmarks.listening import listening
from benchmarks.report import Failure, Figure
from benchmarks.site.server import Server
from benchmarks.site.tables import Table
from benchmarks.sizes import Sizes
from rpgtools.campaigns.models import Campaign

Page = tuple[Person, str]  # who asks, and for what

WARM_UP = 1
MOST_QUERIES = 35
SEARCHES = {"common": "steward", "missing": "xyzzy", "two_words": "steward+xyzzy"}


class Comparison(NamedTuple):
    ratio: float
    ms: float
    other_ms: float


async def table_pages(server: Server, tables: Mapping[str, Table], sizes: Sizes) -> list[Figure]:
    pairs = {key: ((t.gm, t.path), (t.gm, "/floor/")) for key, t in tables.items()}
    found = await _compare(server, next(iter(tables.values())), pairs, sizes.loads * 2)
    return _against_floor("table_page", found, most=5)


def queries(table: Table) -> int:
    """All that the GM's table asks of the database, sign-in included. Counted in this process."""
    client = Client(headers={"Cookie": table.gm.cookies, "Host": HOST})
    client.get(table.path)  # a first visit also renews the cookie
    with CaptureQueriesContext(connection) as captured:
        if client.get(table.path).status_code != 200:
            raise Failure("The GM's table did not load.")
    return len(captured)


def log_pages(table: Table, sizes: Sizes) -> dict[str, Page]:
    """Filters are chosen to fill a page in either log, so that both have as much to draw."""
    campaign = Campaign.objects.get(uid=table.uid)
    pc = campaign.characters.filter(is_npc=False).earliest("pk")
    paths = {
        "table": "",
        "first": "history/",
        "unread": "unread/",
        "last": "history/?oldest",
        "by_session": f"history/?session={campaign.sessions.get(number=2).uid}",
        "by_character": f"history/?character={pc.uid}",
        "by_player": f"history/?player={table.player.seat}",
        "by_kind_and_outcome": "history/?kind=contest&outcome=success",
    }
    return _as_both(table, paths if sizes.thorough else dict(islice(paths.items(), 2)))


async def long_against_short(
    server: Server, table: Table, long: Mapping[str, Page], short: Mapping[str, Page], sizes: Sizes
) -> list[Figure]:
    pairs = {name: (long[name], short[name]) for name in long}
    found = await _compare(server, table, pairs, sizes.loads)
    return [
        Figure("history_large_vs_small", max(each.ratio for each in found.values()), most=1.2),
        *(Figure(f"large_vs_small_{name}", each.ratio) for name, each in found.items()),
        Figure("history_first_page_ms", found["first_gm"].ms),
    ]


async def counting(server: Server, long: Table, short: Table, sizes: Sizes) -> list[Figure]:
    """Statistics and Dice, with what the first look at one and a whole check of the other take."""
    async with connected(server.port) as browser:
        first = await browser.get(long.gm, f"{long.path}history/statistics/")
        whole = await browser.get(long.gm, f"{long.path}history/dice/?all")
    paths = {name: f"history/{name}/" for name in ("statistics", "dice")}
    large, small = _as_both(long, paths), _as_both(short, paths)
    found = await _compare(server, short, {k: (large[k], small[k]) for k in large}, sizes.loads)
    return [
        Figure("counting_large_vs_small", max(each.ratio for each in found.values()), most=3),
        *(Figure(f"large_vs_small_{name}", each.ratio) for name, each in found.items()),
        Figure("statistics_first_look_ms", first.ms),
        Figure("dice_whole_log_ms", whole.ms),
    ]


async def search(server: Server, table: Table, sizes: Sizes) -> list[Figure]:
    pages = _as_both(table, {name: f"history/?q={words}" for name, words in SEARCHES.items()})
    pairs = {name: (page, (page[0], "/floor/")) for name, page in pages.items()}
    return _against_floor("search", await _compare(server, table, pairs, sizes.loads), most=15)


def _as_both(table: Table, paths: Mapping[str, str]) -> dict[str, Page]:
    return {
        f"{name}_{role}": (person, table.path + path)
        for name, path in paths.items()
        for role, person in {"gm": table.gm, "player": table.player}.items()
    }


def _against_floor(key: str, found: Mapping[str, Comparison], most: int) -> list[Figure]:
    return [
        Figure(f"{key}_vs_floor", max(each.ratio for each in found.values()), most=most),
        *(Figure(f"{key}_{name}_ms", each.ms) for name, each in found.items()),
        Figure(f"{key}_floor_get_ms", median(each.other_ms for each in found.values())),
    ]


async def _compare(
    server: Server, in_play: Table, pairs: Mapping[str, tuple[Page, Page]], rounds: int
) -> dict[str, Comparison]:
    """Each pair is loaded back to back, in either order, so that the machine's drift cancels.

    A stream is open meanwhile, as in play. With none, SQLite would set up and clear away its
    log for every request, which slows the floor most.
    """
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in pairs}
    async with (
        listening(server.port, [(in_play.path, in_play.gm)]),
        connected(server.port) as browser,
    ):
        for turn in range(WARM_UP + rounds):
            for name, pair in pairs.items():
                order = (0, 1) if turn % 2 else (1, 0)
                ms = {side: (await browser.get(*pair[side])).ms for side in order}
                if turn >= WARM_UP:
                    samples[name].append((ms[0], ms[1]))
    return {
        name: Comparison(median(a / b for a, b in times), *map(median, zip(*times, strict=True)))
        for name, times in samples.items()
    }
