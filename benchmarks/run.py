"""The order of a run. Each step makes the campaigns that it needs, untimed."""

import asyncio
import gc
from collections.abc import Coroutine, Iterable, Iterator
from functools import cache
from io import StringIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command

from benchmarks.measures import archives, fights, neighbours, odds, pages, phone, rolls, weight
from benchmarks.report import Failure, Figure
from benchmarks.site import growth, tables
from benchmarks.site.server import Server, serving
from benchmarks.site.tables import Table
from benchmarks.sizes import Sizes
from rpgtools.campaigns.models import Entry

Section = tuple[str, list[Figure]]

EXPORTS = 5  # of each archive


def everything(sizes: Sizes, folder: Path) -> Iterator[Section]:
    with serving() as server:
        yield "A fight", _quietly(fights.one_table(server, _fighting_table(0), sizes))
        yield from _table_pages(server, sizes)
        if sizes.thorough:
            yield "A slow phone", phone.slow_phone(server, tables.fighting())
        short, long = _with_log(sizes.few_entries), _with_log(sizes.many_entries)
        logs = pages.log_pages(long, sizes), pages.log_pages(short, sizes)
        yield "A long log", _quietly(pages.long_against_short(server, short, *logs, sizes))
        if sizes.thorough:
            yield "Statistics and Dice", _quietly(pages.counting(server, long, short, sizes))
        tables.write_notebook(long)
        yield "Search", _quietly(pages.search(server, long, sizes))
        yield "A roll", _quietly(rolls.latency(server, short, sizes))
        # Late, so that the memory is that of a server which has already done all of the above.
        crowd = [tables.small() for _ in range(sizes.tables)]
        yield "Many tables", _quietly(rolls.crowd(server, crowd, sizes))
        yield "Many fights", _quietly(fights.many_tables(server, _fighting, sizes))
    if sizes.thorough:
        tenth = _with_log(sizes.many_entries // 10)
        yield "Export and import", archives.scaling(long.uid, tenth.uid, folder, EXPORTS)
        yield "Beside a large import, export and delete", beside_long_work(long, folder)
    yield "Odds", odds.against_icepool()


def on_postgresql(sizes: Sizes) -> Iterator[Section]:
    with serving(workers=2) as server:
        yield "Many fights, two workers", _quietly(fights.many_tables(server, _fighting, sizes))


def beside_long_work(large: Table, folder: Path) -> list[Figure]:
    """On a server of its own, so that the memory is what this work took."""
    file = folder / "beside.json"
    call_command("export_campaign", large.uid, file, stdout=StringIO(), stderr=StringIO())
    with serving() as server:
        return _quietly(neighbours.beside_long_work(server, tables.small(), large, file))


def _table_pages(server: Server, sizes: Sizes) -> Iterator[Section]:
    busy = {"arabian": _fighting_table(0)}
    if sizes.thorough:
        busy = {system: tables.busy(system) for system in settings.SYSTEMS}
    figures = _quietly(pages.table_pages(server, busy, sizes))
    yield "First and later loads", _quietly(weight.weight(server, busy.values()))
    figures.append(_queries("table_page_queries", busy.values()))
    if sizes.thorough:
        for table in busy.values():
            tables.double_npcs(table)
        figures.append(_queries("table_page_queries_twice_the_npcs", busy.values()))
    yield "The GM's table", figures


def _queries(key: str, among: Iterable[Table]) -> Figure:
    return Figure(key, max(map(pages.queries, among)), most=pages.MOST_QUERIES)


def _fighting(count: int) -> list[Table]:
    made = [_fighting_table(number) for number in range(count)]
    for table in made:
        tables.next_round(table)
    return made


@cache
def _fighting_table(number: int) -> Table:
    return tables.fighting()


@cache
def _with_log(entries: int) -> Table:
    table = tables.played()
    growth.repeat(table.uid, entries // tables.EVENING)
    if (made := Entry.objects.filter(campaign__uid=table.uid).count()) < entries:
        raise Failure(f"Wanted a log of {entries:,} entries, and made one of {made:,}.")
    return table


def _quietly(measure: Coroutine[Any, Any, list[Figure]]) -> list[Figure]:
    """With no pauses of this process's own in the timings."""
    gc.disable()
    try:
        return asyncio.run(measure)
    finally:
        gc.enable()
