"""Makes a new campaign from an archive, which is trusted in nothing.

`Import(file)` checks all that needs no database. `staged` writes the rows into a hidden campaign
and has its pages read them. One last update shows it, so it appears whole or not at all.
"""

import json
import time
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import IO, Any

from django.apps import apps
from django.db import Error as DatabaseError
from django.db import connection, models
from django.utils import timezone

from characters.models import Character
from resolution import systems
from resolution.archive import bounds, pictures, reader, soundness, values
from resolution.archive.progress import Report, silently
from resolution.archive.renaming import Renaming
from resolution.archive.saving import LEASE, Clash, HiddenCampaign
from resolution.archive.spool import BATCH, Spool
from resolution.archive.tables import CAMPAIGN, Column, Table, archived, is_uid
from resolution.archive.upgrades import Tables
from resolution.dice import seeds
from resolution.history.stored_log import StoredLog
from resolution.history.upgrading import add_what_was_not_kept, work_out_marks
from resolution.models import Seed
from resolution.notebook import models as notebook
from rpgtools.campaigns import games, read_marks
from rpgtools.campaigns.models import Campaign, Entry, Part, Seat, new_uid
from rpgtools.campaigns.words import searchable
from rpgtools.refusal import Refusal
from rpgtools.server.long_work import Interrupted


class Import:
    def __init__(self, file: IO[bytes], report: Report = silently) -> None:
        self.report = report
        archive = reader.read(file, report)
        self.version = archive.version
        self.tables, given = _tables_of(archive)
        bounds.check_counts(self.tables, given)
        self.total, self.done = sum(map(len, given.values())), 0
        self.uids = Renaming(lambda _: new_uid())
        self.ids = {table.name: self._survey(table, given[table.name]) for table in self.tables}
        self.entry_sizes = bounds.EntrySizes(len(self.ids[Entry._meta.label_lower]))
        self.pictures = pictures.Pictures(len(self.ids[pictures.TABLE]))
        self.ready = {t.name: Spool(self._prepared(t, given.pop(t.name))) for t in self.tables}

    def save(self) -> Seat:
        """The new campaign's first GM seat, which nobody holds yet."""
        with self.staged() as show:
            return show()

    @contextmanager
    def staged(self) -> Iterator[Callable[[], Seat]]:
        """Gives a function that shows the campaign, and returns its first GM seat.

        Unless that is called, in a transaction that commits, the campaign is removed again.
        """
        if connection.vendor == "sqlite":  # or each batch would read the indexes in again
            connection.cursor().execute("PRAGMA cache_size = -16000")
        hidden = HiddenCampaign(self.tables, self.ready)

        def show() -> Seat:
            hidden.show()
            seats = Seat.objects.select_related("campaign").filter(campaign=hidden.pk)
            return seats.filter(is_gm=True, active=True).earliest("pk")

        try:
            self._write(hidden)
            self._check(hidden)
            self._upgrade_log(hidden)
            yield show
        finally:
            with suppress(DatabaseError, Interrupted):  # then a later purge finds what is left
                hidden.discard_unless_shown()

    def _write(self, hidden: HiddenCampaign) -> None:
        self.done = 0
        try:
            for rows in hidden.fill():
                self._advance("Saving", rows)
        except Clash as clash:
            row_id = self.ids[clash.table.name][clash.index]
            raise values.fault(clash.table.name, row_id, _in_words(clash)) from None

    def _check(self, hidden: HiddenCampaign) -> None:
        campaign = Campaign.with_hidden.get(pk=hidden.pk)
        with hidden.writing():
            seeds.start(campaign)
            Character.objects.filter(campaign=campaign).number_namesakes()
        renewed = time.monotonic()
        try:
            for share in soundness.check(campaign):
                self.report("Trying the sheets and seats", share)
                if time.monotonic() - renewed > LEASE.seconds / 10:
                    with hidden.writing():
                        renewed = time.monotonic()
        except soundness.Unsound as unsound:
            name = unsound.row._meta.label_lower
            row_id = self.ids[name][bisect_left(hidden.pks[name], unsound.row.pk)]
            raise values.fault(name, row_id, str(unsound)) from None

    def _upgrade_log(self, hidden: HiddenCampaign) -> None:
        log = StoredLog(apps, hidden.pk, hidden.writing)
        work_out_marks(log)
        if self.version == 1:
            add_what_was_not_kept(log)
            systems.get(Campaign.with_hidden.get(pk=hidden.pk).system).upgrade_log(log)
        for seat in Seat.objects.filter(campaign=hidden.pk, active=True):
            with hidden.writing():
                read_marks.start_read(seat)

    def _survey(self, table: Table, rows: Spool) -> Sequence[int]:
        """The table's ids. Its order is its meaning, as in the log, so they must agree with it."""
        ids, named = array("q"), [field.name for field in table.columns if is_uid(field)]
        for row in rows:
            if len(ids) % BATCH == 0:
                self.report("Checking", 0)
            row_id = values.row_id(table.name, row)
            if ids and row_id <= ids[-1]:
                cause = f"ids must rise, and this comes after {ids[-1]}."
                raise values.fault(table.name, row_id, cause)
            ids.append(row_id)
            for name in named:  # a value that is no uid is refused later, with its cause
                if isinstance(uid := row.get(name), str) and len(uid) <= 16:
                    self.uids.learn([uid])
            if len(self.uids.names) > bounds.UIDS:
                cause = f"an archive has {bounds.UIDS:,} different stand-ins at most."
                raise values.fault(table.name, row_id, cause)
        return range(1, len(ids) + 1) if ids and ids[-1] == len(ids) else ids

    def _prepared(self, table: Table, rows: Spool) -> Iterator[list[Any]]:
        """Values in the order of `table.written`. A key is the index of the row that it names."""
        names = [field.name for field in table.written]
        changes = {field.name: c for field in table.written if (c := self._change(field))}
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
                self._complete(table, row)
                for name, change in changes.items():
                    if row.get(name) is not None:
                        row[name] = change(row[name])
                yield [row.get(name) for name in names]
            self._advance("Checking", len(batch))

    def _complete(self, table: Table, row: dict[str, Any]) -> None:
        if table.model is Part:
            if not self.entry_sizes.fits(row["entry"], row["data"]):
                cause = f"its entry’s parts hold {bounds.ENTRY:,} characters at most, together."
                raise values.fault(table.name, row["id"], cause)
            row["folded"], row["rolled"] = searchable(row["data"]), "dice" in row["data"]
            row["standing"] = row["outcome"]
        elif table.model is notebook.Page:
            row.update(notebook.searchable(row))
        elif table.name == pictures.TABLE:
            self._advance("Checking", 0)
            self.pictures.complete(row)
        elif table.model is Seed and not row.get("ended"):
            row["ended"] = timezone.now()  # whoever wrote the file may know it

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
        index = row[key] - 1 if isinstance(ids, range) else bisect_left(ids, row[key])
        if index >= len(ids) or ids[index] != row[key]:
            cause = f"{key}: there is no row with id {row[key]} in {target}."
            raise values.fault(table.name, row["id"], cause)
        return index

    def _advance(self, doing: str, rows: int) -> None:
        self.done += rows
        self.report(doing, self.done / self.total)


def _tables_of(archive: reader.Archive) -> tuple[list[Table], Tables]:
    """Those of the archive's system, and its rows for each, with none missing and none over."""
    given, system = archive.tables, _system(archive.tables)
    tables = archived(system)
    for name in given.keys() - {table.name for table in tables}:
        raise Refusal(f"tables: a {games.get(system).name} campaign has no “{name:.60}”.")
    for table in tables:
        if table.declared.since > archive.version:
            given.setdefault(table.name, Spool())
    return tables, {table.name: reader.table(given, table.name) for table in tables}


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


def _in_words(clash: Clash) -> str:
    said = str(clash.error).splitlines()[0]
    if "unique" in said.lower():
        return "it repeats another row, where there can be only one."
    rules = (rule.name for rule in clash.table.model._meta.constraints if rule.name in said)
    rule = "".join(f" The rule is “{name.replace('_', ' ')}”." for name in rules)
    return f"its values don’t go together.{rule}"
