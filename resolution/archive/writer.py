"""Writes an archive a piece at a time, from one snapshot, while play goes on."""

import json
from array import array
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from django.db import connection
from django.db.models import Min
from django.db.models.fields.json import KT

from characters.files.sheet_file import ARCHIVE_FORMAT
from resolution.archive import upgrades
from resolution.archive.progress import Report, silently
from resolution.archive.renaming import Renaming
from resolution.archive.spool import BATCH, batched
from resolution.archive.tables import Table, archived, is_uid
from resolution.models import Seed
from rpgtools.campaigns.models import Campaign, Part
from rpgtools.refusal import Refusal

Row = dict[str, Any]


def _as_text(value: datetime | bytes | memoryview) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="microseconds")
    return b64encode(value).decode()


encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode


def export(campaign: Campaign, report: Report = silently) -> Generator[bytes, None, None]:
    """The archive, with one row a line. Take every piece, or close it, on one thread."""
    tables = archived(campaign.system)
    with _snapshot():
        counts = {table.name: table.rows(campaign.pk).count() for table in tables}
        if not Campaign.objects.filter(pk=campaign.pk).exists():
            raise Refusal("That campaign has just been deleted.")
        writer, done, total = _Writer(campaign.pk, tables), 0, sum(counts.values())
        version = upgrades.current_version()
        yield f'{{"format":"{ARCHIVE_FORMAT}","version":{version},"tables":{{'.encode()
        for table in tables:
            yield f'{"" if table is tables[0] else ","}\n"{table.name}":['.encode()
            with closing(writer.rows(table)) as rows:
                for number, batch in enumerate(batched(encode(row).encode() for row in rows)):
                    yield (b",\n" if number else b"\n") + b",\n".join(batch)
                    done += len(batch)
                    report("Writing", done / total)
            yield b"]"
        yield b"\n}}\n"


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite takes the one write lock."""
    if connection.in_atomic_block:
        yield
        return
    reading = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {reading}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


class _Writer:
    """Numbers each table's rows from 1, so that nothing in the file depends on this site."""

    def __init__(self, campaign_id: int, tables: list[Table]) -> None:
        self.campaign_id = campaign_id
        self.stand_ins = Renaming(lambda number: f"id{number:014}")
        for table in tables:
            for field in filter(is_uid, table.columns):
                self.stand_ins.learn(self._distinct(table, field.name))
        pointed_at = {name for table in tables for name in table.references.values()}
        self.pks = {table.name: self._pks(table) for table in tables if table.name in pointed_at}

    def rows(self, table: Table) -> Generator[Row, None, None]:
        names = [field.name for field in table.columns]
        changes: dict[str, Callable[[Any], Any]] = {
            field.name: change
            for field in table.columns
            if (change := self.stand_ins.for_column(field))
        }
        changes |= {key: partial(self._number, target) for key, target in table.references.items()}
        stored = table.rows(self.campaign_id).order_by("pk").values_list("pk", *names)
        number = 0
        for values in stored.iterator(10 if table.is_bulky else 200):
            row = dict(zip(["id", *names], values, strict=True))
            if table.model is Seed and not self._keep_seed(row):
                continue
            row["id"] = number = number + 1
            for name, change in changes.items():
                row[name] = change(row[name])
            yield row

    def _keep_seed(self, seed: Row) -> bool:
        """A seed in use leaves only its hash, and only if a roll names it.

        An import retires it and starts an unused pair, so exporting that gives the same again.
        """
        if seed["ended"] and seed["value"]:
            return True
        seed.update(value="", ended=None)
        return seed["hash"] in self._seeds_rolled

    @cached_property
    def _seeds_rolled(self) -> set[str]:
        rolls = Part.objects.filter(campaign=self.campaign_id, rolled=True)
        return set(rolls.values_list(KT("data__dice__seed"), flat=True).distinct())

    def _distinct(self, table: Table, column: str) -> Iterator[str]:
        """In order of first appearance, which an import keeps."""
        firsts = table.rows(self.campaign_id).values(column).annotate(first=Min("pk"))
        return filter(None, firsts.order_by("first").values_list(column, flat=True).iterator(BATCH))

    def _pks(self, table: Table) -> "array[int]":
        pks = table.rows(self.campaign_id).order_by("pk").values_list("pk", flat=True)
        return array("q", pks.iterator(BATCH))

    def _number(self, table: str, pk: int | None) -> int | None:
        if pk is None:
            return None
        pks = self.pks[table]
        index = bisect_left(pks, pk)
        if index == len(pks) or pks[index] != pk:
            raise LookupError(f"A row points at {table} {pk}, which is not this campaign's.")
        return index + 1
