"""Imports and deletions write in short batches, and a campaign is there whole or not at all."""

import json
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, models
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from resolution.archive import deleting, progress, saving, soundness, spool
from resolution.archive.importing import Import
from resolution.archive.tables import owned
from resolution.models import ImportProgress
from rpgtools.campaigns import seating
from rpgtools.campaigns.models import Campaign, Entry, Part
from rpgtools.refusal import Refusal
from rpgtools.server import long_work
from tests.resolution.archive.archives import SYSTEMS, as_file, exported, imported, kept

BATCH = 20


@pytest.fixture
def writes(db, monkeypatch):
    """The rows that each short write changed. Keys are checked after each, as a commit would."""
    for module in (spool, deleting):
        monkeypatch.setattr(module, "BATCH", BATCH)
    monkeypatch.setattr(deleting, "FEW_ROWS", 0)
    counts, real = [], long_work.ShortWrites.next

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            counts[-1] += context["cursor"].rowcount
        return result

    @contextmanager
    def counted(self):
        counts.append(0)
        with real(self), connection.execute_wrapper(count):
            yield
        connection.check_constraints()
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")

    monkeypatch.setattr(long_work.ShortWrites, "next", counted)
    return counts


def rows_left():
    tables = {table for system in SYSTEMS for table in owned(system)}
    return {table.name for table in tables if table.model._base_manager.exists()}


class Killed(BaseException):
    pass


def kill_an_import(monkeypatch):
    """Stop one halfway through saving, with no chance to clean up."""

    def report(doing, share):
        if doing == "Saving" and share > 0.5:
            raise Killed

    with monkeypatch.context() as patched, pytest.raises(Killed):
        patched.setattr(saving.HiddenCampaign, "discard_unless_shown", lambda self: None)
        Import(as_file(kept("notamber")), report).save()


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_write_is_larger_than_a_batch_and_each_could_commit(writes, system):
    archive = kept(system)
    rows = sum(map(len, json.loads(archive)["tables"].values()))

    gm = imported(archive)
    assert sum(writes) > rows
    assert max(writes) <= BATCH + 1  # and the lease

    writes.clear()
    deleting.condemn(gm.campaign_id)
    deleting.purge_all()
    assert sum(writes) > rows
    assert max(writes) <= BATCH
    assert rows_left() == set()


def test_the_checks_run_outside_any_write_on_a_campaign_that_nobody_sees(db, monkeypatch):
    depth, seen, real = len(connection.atomic_blocks), set(), soundness._read_sheet

    def read_sheet(character):
        seen.add((len(connection.atomic_blocks), Campaign.objects.count()))
        real(character)

    monkeypatch.setattr(soundness, "_read_sheet", read_sheet)
    imported(kept("brawn"))
    assert seen == {(depth, 0)}
    assert Campaign.objects.count() == 1


def test_an_import_that_is_refused_late_leaves_nothing(db):
    archive = json.loads(kept("brawn"))
    archive["tables"]["brawn.body"].pop()
    with pytest.raises(Refusal, match="can’t be used"):
        imported(archive)
    assert rows_left() == set()


def test_a_killed_import_is_hidden_and_is_purged_once_its_lease_is_out(db, monkeypatch):
    kill_an_import(monkeypatch)
    assert not Campaign.objects.exists()

    deleting.purge_all()
    assert Entry.objects.exists()  # for all that this worker knows, another is still at it

    later = timezone.now() + saving.LEASE + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    deleting.purge_all()
    assert rows_left() == set()


def test_an_import_that_was_taken_for_dead_never_shows_half_a_campaign(db):
    def report(doing, share):
        if doing == "Saving" and share > 0.5:
            Campaign.with_hidden.update(purge_after=deleting.PURGING)

    with pytest.raises(Refusal, match="it was given up"):
        Import(as_file(kept("brawn")), report).save()
    assert rows_left() == set()


def test_a_large_campaign_is_gone_at_once_though_its_rows_are_not(table, monkeypatch):
    monkeypatch.setattr(deleting, "FEW_ROWS", 10)
    ann, links = table.client(table.ann), [table.ann.link_path, table.campaign.invitation_path]

    table.post(table.gm, table.url("delete_campaign"), name="The Test")

    assert Part.objects.exists()
    for address in [*links, table.url("table"), table.ox.get_absolute_url()]:
        assert ann.get(address).status_code in (404, 410), address
    assert "The Test" not in ann.get(reverse("home")).text
    with pytest.raises(Refusal):  # as for someone who had opened the invitation just before
        seating.join(table.campaign, "Latecomer")
    deleting.purge_all()
    assert rows_left() == set()


def test_a_small_campaign_goes_within_the_action(table):
    table.do(table.gm, deleting.delete_campaign)
    assert rows_left() == set()


def test_every_key_to_a_campaigns_rows_is_purged_first_and_has_an_index():
    """For each row that goes, the database looks for any that still point at it."""
    ours = {table.model for system in SYSTEMS for table in owned(system)}
    for model in apps.get_models():
        meta = model._meta
        indexes = [each.fields for each in [*meta.indexes, *meta.constraints] if _is_index(each)]
        for key in meta.concrete_fields:
            if key.related_model in ours:
                assert model in ours, key
                assert key.db_index or key.unique or key.name in [i[0] for i in indexes], key


def _is_index(rule):
    return isinstance(rule, models.Index) or (getattr(rule, "fields", ()) and not rule.condition)


def test_only_the_importer_is_told_how_far_it_has_got(table, monkeypatch):
    importer, other, told = Client(), Client(), []
    for browser in (importer, other):
        browser.get(reverse("import_campaign"))
    real = progress.ForPage.report

    def report(self, doing, share):
        real(self, doing, share)
        told.append([each.get(reverse("import_progress")).json() for each in (importer, other)])

    monkeypatch.setattr(progress, "QUIET", 0)
    monkeypatch.setattr(progress.ForPage, "report", report)
    file = SimpleUploadedFile("a.json", exported(table.campaign))
    assert importer.post(reverse("import_campaign"), {"file": file}).status_code == 302

    stages = list(dict.fromkeys(mine["doing"] for mine, _ in told))
    assert stages == ["Reading", "Checking", "Saving", "Trying the sheets and seats"]
    assert {"doing": "Saving", "share": 1} in [mine for mine, _ in told]
    assert not any(theirs for _, theirs in told)
    assert not ImportProgress.objects.exists()
