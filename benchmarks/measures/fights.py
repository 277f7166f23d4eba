"""Arabian Knights fights, with every page open and doing what a browser's would."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from random import Random
from statistics import mean, median

from benchmarks.client import Connection, Person, connected
from benchmarks.open_table import OpenTable, at_rest, open_tables
from benchmarks.report import Failure, Figure, p95
from benchmarks.site.server import Server
from benchmarks.site.tables import Table
from benchmarks.sizes import Sizes

ATTACK_EVERY = 15  # seconds, at each table
FLOORS_ALLOWED = 40
STRAGGLERS = 10  # seconds that an attack may take to arrive, or it is lost


class Stopwatch:
    """Of the server's processor time, on all its threads."""

    def __init__(self, connection: Connection, person: Person) -> None:
        self.connection, self.person = connection, person

    async def _now(self) -> float:
        return float((await self.connection.get(self.person, "/cpu/")).text) * 1000

    @asynccontextmanager
    async def adding_to(self, samples: list[float]) -> AsyncIterator[None]:
        before = await self._now()
        yield
        samples.append(await self._now() - before)


async def one_table(server: Server, table: Table, sizes: Sizes) -> list[Figure]:
    """The first round is not counted. In it, each player's attack is remembered."""
    floors: list[float] = []
    taps: list[float] = []
    attacks: list[float] = []
    requests, foes = [], cycle(table.foes)
    seats = [(table.path, person) for person in table.people]
    async with open_tables(server.port, seats) as pages, connected(server.port) as connection:
        gm, *players = pages
        watch = Stopwatch(connection, table.gm)
        for _ in range(1 + sizes.rounds):
            for player in players:
                async with watch.adding_to(floors):
                    await connection.post(player.person, "/floor/", {})
                    await asyncio.sleep(0.02)  # it closes its connection after answering
                async with watch.adding_to(taps):
                    await player.tap(against=next(foes))
                    await asyncio.sleep(0.02)
                before = _requests(pages)
                async with watch.adding_to(attacks):
                    await _attack(player, pages)
                    await at_rest(pages)
                requests.append(_requests(pages) - before)
            await _next_round(gm, pages)
    counted = slice(len(players), None)
    floor = median(floors[counted])
    return [
        Figure("fight_cpu_vs_floor", mean(attacks[counted]) / floor, most=12),
        Figure("fight_requests", max(requests[counted]), most=4),
        Figure("tap_cpu_vs_floor", median(taps[counted]) / floor, most=2),
        Figure("fight_cpu_ms", mean(attacks[counted])),
        Figure("first_attack_cpu_ms", mean(attacks[: len(players)])),
        Figure("first_attack_requests", max(requests[: len(players)])),
        Figure("floor_post_cpu_ms", floor),
    ]


async def _attack(player: OpenTable, pages: Sequence[OpenTable]) -> float:
    """Milliseconds from the press until the last page has the dice."""
    had, pressed = [len(page.rolls) for page in pages], time.perf_counter()
    await player.press("Attack")
    async with asyncio.timeout(STRAGGLERS):
        for page, count in zip(pages, had, strict=True):
            while len(page.rolls) == count:
                page.changed.clear()
                await page.changed.wait()
    return (max(page.rolls[-1] for page in pages) - pressed) * 1000


def _requests(pages: Sequence[OpenTable]) -> int:
    return sum(not sent.path.endswith("/unread/") for page in pages for sent in page.sent)


async def _next_round(gm: OpenTable, pages: Sequence[OpenTable]) -> None:
    gm.refresh()
    await at_rest(pages)
    with suppress(Failure):  # nobody may have been hit
        await gm.press("Apply")
    await gm.press("Next round")
    await at_rest(pages)


async def many_tables(
    server: Server, make: Callable[[int], Sequence[Table]], sizes: Sizes
) -> list[Figure]:
    """More and more tables, until delivery is too slow or anything is lost."""
    held, figures = 0, []
    for count in sizes.fighting_tables:
        tables = await asyncio.to_thread(make, count)
        floor, slowest, lost = await _fight(server, tables, sizes.crowd_seconds)
        figures += [
            Figure(f"fighting_{count}_p95_ms", slowest),
            Figure(f"fighting_{count}_p95_vs_floor", slowest / floor),
            Figure(f"fighting_{count}_lost", lost),
        ]
        if lost or slowest > FLOORS_ALLOWED * floor:
            break
        held = count
    return [Figure("fighting_tables", held, least=120 if sizes.thorough else None), *figures]


async def _fight(server: Server, tables: Sequence[Table], seconds: int) -> tuple[float, float, int]:
    """The idle floor's time, the p95 from a press to the last of six pages, and what was lost."""
    chance, delays, lost = Random(0), [], 0
    seats = [(table.path, person) for table in tables for person in table.people]

    async def attack(wait: float, player: OpenTable, foe: str, theirs: list[OpenTable]) -> None:
        nonlocal lost
        await asyncio.sleep(wait)
        with suppress(Failure, TimeoutError, OSError):
            await player.tap(against=foe)
            await asyncio.sleep(0.5)
            delays.append(await _attack(player, theirs))
            return
        lost += 1

    async with open_tables(server.port, seats) as pages:
        async with connected(server.port) as connection:
            floor = median(
                [(await connection.post(seats[0][1], "/floor/", {})).ms for _ in range(30)]
            )
        attacks = []
        for table in tables:
            theirs = [page for page in pages if page.path == table.path]
            first = chance.uniform(0, min(ATTACK_EVERY, seconds))
            for turn, player in enumerate(theirs[1:]):
                if (wait := first + turn * ATTACK_EVERY) < seconds:
                    attacks.append(attack(wait, player, table.foes[turn], theirs))
        await asyncio.gather(*attacks)
    return floor, p95(delays or [STRAGGLERS * 1000]), lost
