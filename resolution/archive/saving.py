"""Writes an import's rows a batch at a time, into a campaign that is hidden until it is whole."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import chain
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from resolution.archive import deleting
from resolution.archive.spool import Spool
from resolution.archive.tables import CAMPAIGN, Table, parents_first
from rpgtools.campaigns.models import Campaign
from rpgtools.server.long_work import Interrupted, ShortWrites

# An import that has shown no sign of life for this long was killed, and its rows may be purged.
LEASE = timedelta(minutes=10)
IDS_AT_ONCE = 10_000

Row = list[Any]  # values in the order of `Table.written`; a key is the index of the row it names


class Clash(Exception):
    """The row at this index of its table breaks one of the database's constraints."""

    def __init__(self, table: Table, index: int, error: IntegrityError) -> None:
        self.table, self.index, self.error = table, index, error


class HiddenCampaign:
    def __init__(self, tables: list[Table], rows: dict[str, Spool]) -> None:
        self.tables, self.rows, self.writes = parents_first(tables), rows, ShortWrites()
        # With every id known beforehand, a row can be written with its keys in one go.
        self.pks = {table.name: self._reserve(table, len(rows[table.name])) for table in tables}
        self.pk = self.pks[CAMPAIGN][0]

    def fill(self) -> Iterator[int]:
        """Write every row. Between transactions, it yields how many the last one wrote."""
        unfinished = []
        for table in self.tables:
            waits = False
            for start, batch, later in self._batches(table):
                self._insert(table, start, batch)
                waits = waits or bool(later)
                yield len(batch)
            if waits:
                unfinished.append(table)
        for table in unfinished:
            for _, _, later in self._batches(table):
                self._point_forwards(table, later)
                yield 0

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A short transaction, which also renews the lease."""
        with self.writes.next():
            yield
            self._set(purge_after=timezone.now() + LEASE)

    def show(self) -> None:
        self._set(purge_after=None)

    def discard_unless_shown(self) -> None:
        for campaign in self._row().exclude(purge_after=None):
            deleting.condemn(campaign.pk)
            deleting.purge(campaign)

    def _row(self) -> QuerySet[Campaign]:
        return Campaign.with_hidden.filter(pk=self.pk)

    def _set(self, **values: Any) -> None:
        if not self._row().exclude(purge_after=deleting.PURGING).update(**values):
            raise Interrupted("The import stood still for so long that it was given up. Try again.")

    def _batches(self, table: Table) -> Iterator[tuple[int, list[Row], list[tuple[int, int, int]]]]:
        """Each batch with the index of its first row, and the keys that it must do without.

        Those point at rows that are not written yet. Each is a row's index, a place in the row,
        and the value that belongs there.
        """
        earlier = {each.name for each in self.tables[: self.tables.index(table)]}
        keys = [
            (place, table.references.get(field.name, CAMPAIGN))
            for place, field in enumerate(table.written)
            if field.is_relation
        ]
        start = 0
        for batch in self.rows[table.name].batches():
            later = []
            for index, row in enumerate(batch, start):
                for place, target in keys:
                    if (named := row[place]) is None:
                        continue
                    row[place] = self.pks[target][named]
                    if target not in earlier and (target != table.name or named > index):
                        later.append((index, place, row[place]))
                        row[place] = None
                row.append(self.pks[table.name][index])
            yield start, batch, later
            start += len(batch)

    def _insert(self, table: Table, start: int, batch: list[Row]) -> None:
        try:
            with self.writing():
                _insert_rows(table, batch)
        except IntegrityError:
            with self.writing():  # one by one, to find the row at fault
                for index, row in enumerate(batch, start):
                    with _blaming(table, index):
                        _insert_rows(table, [row])

    def _point_forwards(self, table: Table, later: list[tuple[int, int, int]]) -> None:
        rows, pks = table.model._base_manager, self.pks[table.name]
        for start in range(0, len(later), 50):
            with self.writing():
                for index, place, value in later[start : start + 50]:
                    with _blaming(table, index):
                        rows.filter(pk=pks[index]).update(**{table.written[place].name: value})

    def _reserve(self, table: Table, count: int) -> Sequence[int]:
        """Rising ids that no other row will take."""
        meta = table.model._meta
        if not count:
            return ()
        if connection.vendor == "sqlite":
            with self.writes.next(), connection.cursor() as cursor:
                cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [meta.db_table])
                (last,) = cursor.fetchone() or (0,)
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [meta.db_table])
                cursor.execute(
                    "INSERT INTO sqlite_sequence VALUES (%s, %s)", [meta.db_table, last + count]
                )
            return range(last + 1, last + 1 + count)
        pks = array("q")
        with connection.cursor() as cursor:
            while len(pks) < count:
                cursor.execute(
                    "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s) "
                    "ORDER BY 1",
                    [meta.db_table, meta.pk.column, min(IDS_AT_ONCE, count - len(pks))],
                )
                pks.extend(pk for (pk,) in cursor)
        return pks


def _insert_rows(table: Table, rows: list[Row]) -> None:
    """Many rows a statement: each statement waits its turn in Python, while the lock is held."""
    meta, quote = table.model._meta, connection.ops.quote_name
    fields = [*table.written, meta.pk]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    values = f"({', '.join(['%s'] * len(fields))})"
    size = connection.ops.bulk_batch_size(fields, rows)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), size):
            some = rows[start : start + size]
            cursor.execute(
                f"INSERT INTO {quote(meta.db_table)} ({columns}) "
                f"VALUES {', '.join([values] * len(some))}",
                list(chain.from_iterable(some)),
            )


@contextmanager
def _blaming(table: Table, index: int) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        raise Clash(table, index, error) from None
