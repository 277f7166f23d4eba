"""Pages against the floor, and long logs against short ones. Times are medians."""

from collections.abc import Hashable, Mapping
from random import Random
from statistics import median
from typing import TypeVar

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

Key = TypeVar("Key", bound=Hashable)

WARM_UP = 2
SEARCHES = {"common": "steward", "missing": "xyzzy", "two_words": "steward+xyzzy"}


async def table_pages(server: Server, tables: Mapping[str, Table], sizes: Sizes) -> list[Figure]:
    any_table = next(iter(tables.values()))
    pages = {system: (table.gm, table.path) for system, table in tables.items()}
    pages["floor"] = (any_table.gm, "/floor/")
    ms = await _medians(server, any_table, pages, sizes.loads * 3)
    floor = ms.pop("floor")
    return [
        Figure("table_page_vs_floor", max(ms.values()) / floor, most=10),
        *(Figure(f"table_page_{system}_ms", each) for system, each in ms.items()),
        Figure("floor_get_ms", floor),
    ]


def queries(table: Table) -> int:
    """All that the GM's table asks of the database, sign-in included. Counted in this process."""
    client = Client(headers={"Cookie": table.gm.cookies, "Host": HOST})
    client.get(table.path)  # a first visit also renews the cookie
    with CaptureQueriesContext(connection) as captured:
        if client.get(table.path).status_code != 200:
            raise Failure("The GM's table did not load.")
    return len(captured)


def log_pages(table: Table) -> dict[str, tuple[Person, str]]:
    """Filters are chosen to fill a page in either log, so that both have as much to draw."""
    campaign = Campaign.objects.get(uid=table.uid)
    pc = campaign.characters.filter(is_npc=False).earliest("pk")
    paths = {
        "table": "",
        "first": "history/",
        "last": "history/?oldest",
        "by_session": f"history/?session={campaign.sessions.get(number=2).uid}",
        "by_character": f"history/?character={pc.uid}",
        "by_player": f"history/?player={table.player.seat}",
        "by_kind": "history/?kind=contest",
        "by_outcome": "history/?outcome=failure",
        "by_two": "history/?kind=contest&outcome=success",
    }
    people = {"gm": table.gm, "player": table.player}
    return {
        f"{name}_{role}": (person, table.path + path)
        for name, path in paths.items()
        for role, person in people.items()
    }


async def long_against_short(
    server: Server,
    table: Table,
    long: Mapping[str, tuple[Person, str]],
    short: Mapping[str, tuple[Person, str]],
    sizes: Sizes,
) -> list[Figure]:
    pages = {(name, log is long): page for log in (long, short) for name, page in log.items()}
    ms = await _medians(server, table, pages, sizes.loads)
    ratios = {name: ms[name, True] / ms[name, False] for name in long}
    return [
        Figure("history_large_vs_small", max(ratios.values()), most=1.5),
        *(Figure(f"large_vs_small_{name}", ratio) for name, ratio in ratios.items()),
        Figure("history_first_page_ms", ms["first_gm", True]),
    ]


async def search(server: Server, table: Table, sizes: Sizes) -> list[Figure]:
    pages = {
        f"{name}_{role}": (person, f"{table.path}history/?q={words}")
        for name, words in SEARCHES.items()
        for role, person in {"gm": table.gm, "player": table.player}.items()
    }
    ms = await _medians(server, table, {**pages, "floor": (table.gm, "/floor/")}, sizes.loads)
    floor = ms.pop("floor")
    return [
        Figure("search_vs_floor", max(ms.values()) / floor, most=20),
        *(Figure(f"search_{name}_ms", each) for name, each in ms.items()),
        Figure("search_floor_get_ms", floor),
    ]


async def _medians(
    server: Server, in_play: Table, pages: Mapping[Key, tuple[Person, str]], rounds: int
) -> dict[Key, float]:
    """Each round loads every page once, in a new order, so that drift falls on all alike.

    A stream is open meanwhile, as in play. With none, SQLite would set up and clear away its
    log for every request, which slows the floor most.
    """
    samples: dict[Key, list[float]] = {key: [] for key in pages}
    chance = Random(0)
    async with (
        listening(server.port, [(in_play.path, in_play.gm)]),
        connected(server.port) as browser,
    ):
        for _ in range(WARM_UP + rounds):
            for key in chance.sample(list(pages), len(pages)):
                samples[key].append((await browser.get(*pages[key])).ms)
    return {key: median(times[WARM_UP:]) for key, times in samples.items()}
