"""Makes a new campaign from an archive, which is trusted in nothing.

`Import(file)` does all that needs no database, and `save` holds the write lock for the rest.
"""

import json
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import IO, Any

from django.db import IntegrityError, connection, models, transaction
from django.utils import timezone

from resolution.archive import reader, soundness, values
from resolution.archive.progress import Report, silently
from resolution.archive.renaming import Renaming
from resolution.archive.spool import Spool
from resolution.archive.tables import Column, Table, archived, is_uid
from resolution.archive.upgrades import Tables
from resolution.dice import seeds
from resolution.models import Seed
from rpgtools.campaigns import games
from rpgtools.campaigns.models import Campaign, Part, Seat, new_uid
from rpgtools.campaigns.words import searchable
from rpgtools.refusal import Refusal

CAMPAIGN = Campaign._meta.label_lower


class Import:
    def __init__(self, file: IO[bytes], report: Report = silently) -> None:
        self.report = report
        version, given = reader.read(file, report)
        system = _system(given)
        self.tables = archived(system)
        for name in given.keys() - {table.name for table in self.tables}:
            raise Refusal(f"tables: a {games.get(system).name} campaign has no “{name:.60}”.")
        for table in self.tables:
            if table.declared.since > version:
                given.setdefault(table.name, Spool())
        self.total = sum(map(len, given.values()))
        self.uids, self.done = Renaming(lambda _: new_uid()), 0
        self.ids = {t.name: self._survey(t, reader.table(given, t.name)) for t in self.tables}
        self.ready = {t.name: Spool(self._prepared(t, given.pop(t.name))) for t in self.tables}

    @transaction.atomic
    def save(self) -> Seat:
        """The new campaign's first GM seat, which nobody holds yet."""
        if connection.vendor == "sqlite":  # where every other table waits for this transaction
            connection.cursor().execute("PRAGMA cache_size = -32000")
        # Keys are checked at the commit, so with every id known, tables can go in any order.
        pks = {table.name: _reserve(table, len(self.ids[table.name])) for table in self.tables}
        self.done = 0
        for table in self.tables:
            self._insert(table, pks)
        campaign = Campaign.objects.get(pk=pks[CAMPAIGN][0])
        seeds.start(campaign)
        try:
            soundness.check(campaign)
        except soundness.Unsound as unsound:
            name = unsound.row._meta.label_lower
            row_id = self.ids[name][bisect_left(pks[name], unsound.row.pk)]
            raise values.fault(name, row_id, str(unsound)) from None
        return campaign.seats.filter(is_gm=True, active=True).earliest("pk")

    def _survey(self, table: Table, rows: Spool) -> Sequence[int]:
        """The table's ids. Its order is its meaning, as in the log, so they must agree with it."""
        ids, named = array("q"), [field.name for field in table.columns if is_uid(field)]
        for row in rows:
            row_id = values.row_id(table.name, row)
            if ids and row_id <= ids[-1]:
                cause = f"ids must rise, and this comes after {ids[-1]}."
                raise values.fault(table.name, row_id, cause)
            ids.append(row_id)
            self.uids.learn(uid for name in named if isinstance(uid := row.get(name), str))
        return ids

    def _prepared(self, table: Table, rows: Spool) -> Iterator[list[Any]]:
        """Values in the order of `_written`. A key is the index of the row that it points at."""
        names = [field.name for field in _written(table)]
        changes = {field.name: c for field in _written(table) if (c := self._change(field))}
        for batch in rows.batches():
            for given in batch:
                row = values.checked(table, given)
                for name, target in table.references.items():
                    if row.get(name) is not None:
                        row[name] = self._index(table, row, name, target)
                for field in table.defaulted:
                    row[field.name] = field.get_default()
                if table.to_campaign:
                    row[table.to_campaign.name] = 0
                _complete(table, row)
                for name, change in changes.items():
                    if row.get(name) is not None:
                        row[name] = change(row[name])
                yield [row.get(name) for name in names]
            self._advance("Checking", len(batch))

    def _change(self, field: Column) -> Callable[[Any], Any] | None:
        rename = self.uids.for_column(field)
        if isinstance(field, models.JSONField):
            return (lambda form: json.dumps(rename(form))) if rename else json.dumps
        if isinstance(field, models.DateTimeField):
            adapt: Callable[[datetime], Any] = connection.ops.adapt_datetimefield_value
            return adapt
        return rename

    def _index(self, table: Table, row: dict[str, Any], key: str, target: str) -> int:
        ids = self.ids[target]
        index = bisect_left(ids, row[key])
        if index == len(ids) or ids[index] != row[key]:
            cause = f"{key}: there is no row with id {row[key]} in {target}."
            raise values.fault(table.name, row["id"], cause)
        return index

    def _insert(self, table: Table, pks: dict[str, Sequence[int]]) -> None:
        fields, quote = _written(table), connection.ops.quote_name
        columns = [quote(str(field.column)) for field in [*fields, table.model._meta.pk]]
        sql = (
            f"INSERT INTO {quote(table.model._meta.db_table)} ({', '.join(columns)}) "
            f"VALUES ({', '.join(['%s'] * len(columns))})"
        )
        keys = [
            (place, pks[table.references.get(field.name, CAMPAIGN)])
            for place, field in enumerate(fields)
            if field.is_relation
        ]
        start = 0
        for batch in self.ready[table.name].batches():
            for index, row in enumerate(batch, start):
                for place, targets in keys:
                    if row[place] is not None:
                        row[place] = targets[row[place]]
                row.append(pks[table.name][index])
            if _clash(sql, batch):
                for index, row in enumerate(batch, start):
                    if clash := _clash(sql, [row]):
                        cause = (
                            f"it repeats another row, or its values don’t go together ({clash})."
                        )
                        raise values.fault(table.name, self.ids[table.name][index], cause)
            start += len(batch)
            self._advance("Saving", len(batch))

    def _advance(self, doing: str, rows: int) -> None:
        self.done += rows
        self.report(doing, self.done / self.total)


def _system(given: Tables) -> str:
    campaigns = reader.table(given, CAMPAIGN)
    if len(campaigns) != 1:
        raise Refusal(f"In {CAMPAIGN}: an archive holds one campaign, not {len(campaigns)}.")
    (campaign,) = campaigns
    known = [game.key for game in games.all_games()]
    if campaign.get("system") not in known:
        cause = f"system: “{campaign.get('system')!s:.60}” is not one of {', '.join(known)}."
        raise values.fault(CAMPAIGN, campaign["id"], cause)
    return str(campaign["system"])


def _written(table: Table) -> list[Column]:
    to_campaign = [table.to_campaign] if table.to_campaign else []
    return [*table.columns, *table.defaulted, *to_campaign]


def _complete(table: Table, row: dict[str, Any]) -> None:
    if table.model is Part:
        row["folded"], row["rolled"] = searchable(row["data"]), "dice" in row["data"]
    elif table.model is Seed and not row.get("ended"):
        row["ended"] = timezone.now()  # whoever wrote the file may know it


def _reserve(table: Table, count: int) -> Sequence[int]:
    """Rising ids that no other row will take."""
    meta = table.model._meta
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":  # where this transaction is the only writer
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [meta.db_table])
            (last,) = cursor.fetchone() or (0,)
            return range(last + 1, last + 1 + count)
        cursor.execute(
            "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s) ORDER BY 1",
            [meta.db_table, meta.pk.column, count],
        )
        return array("q", (pk for (pk,) in cursor))


def _clash(sql: str, rows: list[list[Any]]) -> str:
    """Insert them all, or else none and say which constraint stands in the way."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(sql, rows)
    except IntegrityError as error:
        return str(error).splitlines()[0]
    return ""
