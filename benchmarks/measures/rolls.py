"""Rolls from the form to every stream: one at a time, and with many tables at once."""

import asyncio
import time
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from statistics import median

from benchmarks.client import PATIENCE, Answer, Connection, Person, connected
from benchmarks.listening import Ear, listening, tally, title_of
from benchmarks.report import Failure, Figure, p95
from benchmarks.site.server import Server, peak_mb
from benchmarks.site.tables import Table
from benchmarks.sizes import Sizes

WARM_UP = 6
STRAGGLERS = 10  # seconds that a roll may take to arrive after the last, before it counts as lost


async def latency(server: Server, table: Table, sizes: Sizes) -> list[Figure]:
    floors, arrivals, answers = [], [], []
    seats = [(table.path, person) for person in table.people]
    async with listening(server.port, seats) as ears, connected(server.port) as connection:
        for number, roll in enumerate(islice(cycle(table.rolls), WARM_UP + sizes.rolls)):
            floor = await connection.post(roll[0], "/floor/", {})
            answer = await _roll(connection, table, roll, number)
            async with asyncio.timeout(PATIENCE):
                arrived = await _on_all(ears, number)
            if number >= WARM_UP:
                floors.append(floor.ms)
                arrivals.append((arrived - answer.sent) * 1000)
                answers.append(answer.ms)
    return [
        Figure("roll_vs_floor", p95(arrivals) / p95(floors), most=3),
        Figure("roll_p95_ms", p95(arrivals)),
        Figure("floor_post_p95_ms", p95(floors)),
        Figure("roll_median_ms", median(arrivals)),
        Figure("floor_post_median_ms", median(floors)),
        Figure("roll_form_redrawn_median_ms", median(answers)),
    ]


async def crowd(server: Server, tables: list[Table], sizes: Sizes) -> list[Figure]:
    """Rolls are sent on schedule, whether or not earlier ones have been answered."""
    chosen = Random(0).choices(tables, k=sizes.rolls_a_second * sizes.crowd_seconds)
    sent: dict[int, float] = {}  # of those that the server accepted

    async def roll(number: int, table: Table) -> None:
        await asyncio.sleep(number / sizes.rolls_a_second)
        with suppress(Failure, TimeoutError):  # its deliveries are still due
            async with connected(server.port) as connection:
                sent[number] = (await _roll(connection, table, table.rolls[0], number)).sent

    seats = [(table.path, person) for table in tables for person in table.people]
    async with listening(server.port, seats) as ears:
        start = time.perf_counter()
        await asyncio.gather(*(roll(number, table) for number, table in enumerate(chosen)))
        seconds = max(time.perf_counter() - start, sizes.crowd_seconds)
        delays = []
        with suppress(TimeoutError):
            async with asyncio.timeout(STRAGGLERS):
                for number, moment in sent.items():
                    theirs = [ear for ear in ears if ear.table == chosen[number].path]
                    delays.append((await _on_all(theirs, number) - moment) * 1000)
        await asyncio.sleep(0.5)  # for a second copy of the last roll to arrive
        lost, duplicated = tally({n: table.path for n, table in enumerate(chosen)}, ears)
        return [
            Figure("streams", sum(ear.live for ear in ears), least=len(seats)),
            Figure("lost", lost, most=0),
            Figure("duplicated", duplicated, most=0),
            Figure("rss_mb", peak_mb(server.pid), most=200),
            Figure("crowd_deliveries", sum(ear.heard.total() for ear in ears)),
            Figure("crowd_rolls_a_second", len(sent) / seconds),
            Figure("crowd_rolls_failed", len(chosen) - len(sent), most=0),
            *([Figure("crowd_roll_p95_ms", p95(delays))] if delays else []),
        ]


async def _roll(
    connection: Connection, table: Table, roll: tuple[Person, dict[str, list[str]]], number: int
) -> Answer:
    person, form = roll
    fields = {**form, "title": title_of(number), "do": "send"}
    return await connection.post(person, f"{table.path}contest/", fields)


async def _on_all(ears: list[Ear], number: int) -> float:
    return max([await ear.arrival(number) for ear in ears])
