"""Open streams, and the count of which rolls they heard."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from benchmarks.client import PATIENCE, Person, connected

ROLL = re.compile(r"Roll number (\d+)")


def title_of(roll: int) -> str:
    return f"Roll number {roll}"


@dataclass
class Ear:
    """What has come down one stream."""

    table: str
    heard: Counter[int] = field(default_factory=Counter)
    arrived: dict[int, float] = field(default_factory=dict)
    live: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def hear(self, event: dict[str, str]) -> None:
        entry = event["data"] if event["event"] == "entry" else ""
        if 'class="die' in entry and (title := ROLL.search(entry)):
            self.heard[int(title[1])] += 1
            self.arrived.setdefault(int(title[1]), time.perf_counter())
        self.live = True
        self.changed.set()

    async def arrival(self, roll: int) -> float:
        while roll not in self.arrived:
            self.changed.clear()
            await self.changed.wait()
        return self.arrived[roll]


def tally(rolled: dict[int, str], ears: Iterable[Ear]) -> tuple[int, int]:
    """Deliveries lost and duplicated, given each roll's table. A stray one counts as the latter."""
    lost = duplicated = 0
    for ear in ears:
        due = Counter(roll for roll, table in rolled.items() if table == ear.table)
        lost += (due - ear.heard).total()
        duplicated += (ear.heard - due).total()
    return lost, duplicated


@asynccontextmanager
async def listening(port: int, seats: Sequence[tuple[str, Person]]) -> AsyncIterator[list[Ear]]:
    """A stream for each table's address and person. One that ends is not reopened."""
    ears, tasks = [], []
    try:
        for table, person in seats:
            ears.append(ear := Ear(table))
            tasks.append(asyncio.create_task(_listen(port, person, ear)))
            async with asyncio.timeout(PATIENCE):
                await ear.changed.wait()
            if tasks[-1].done():
                tasks[-1].result()
        yield ears
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _listen(port: int, person: Person, ear: Ear) -> None:
    try:
        async with connected(port) as connection:
            with suppress(ConnectionError):
                async for event in connection.listen(person, f"{ear.table}stream/"):
                    ear.hear(event)
    finally:
        ear.live = False
        ear.changed.set()
