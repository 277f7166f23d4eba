"""A site that has lost its key or its database, and commands that were killed."""

import os
import sqlite3
import time
import zipfile
from contextlib import closing

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from rpgtools.ops import backups, datadir, scratch, startup
from rpgtools.refusal import Refusal


def make_database(folder):
    with closing(sqlite3.connect(folder / datadir.DATABASE_FILE)) as database:
        database.execute("CREATE TABLE campaigns_campaign (id)")


def make_backup(file, key="its key"):
    manifest = backups.Manifest(engine="sqlite", migrations=[], secret_key=key)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(backups.MANIFEST, manifest.model_dump_json(exclude_defaults=True))
    return file


def test_a_new_site_gets_a_key_and_keeps_it(folder):
    startup.prepare()
    key = datadir.secret_key()
    make_database(folder)
    startup.prepare()
    assert len(key) > 50
    assert datadir.secret_key() == key


@pytest.mark.parametrize("remains", [b"", b"\n", b"\xff\xfe"])
def test_a_damaged_key_is_not_replaced(folder, remains):
    make_database(folder)
    (folder / datadir.KEY_FILE).write_bytes(remains)
    with pytest.raises(Refusal, match="secret-key is missing or damaged"):
        startup.prepare()
    startup.prepare(to_mend=True)
    assert (folder / datadir.KEY_FILE).read_bytes() == remains


def test_a_missing_database_is_noticed_by_its_backups(folder):
    (folder / "backups").mkdir()
    make_backup(folder / "backups/20260101-000000-000000-daily.zip")
    with pytest.raises(Refusal, match=r"is missing, but .* holds backups"):
        startup.prepare()


def test_an_empty_site_does_not_overwrite_a_backup(db, folder):
    file = make_backup(folder / "site.zip")
    before = file.read_bytes()
    with pytest.raises(Refusal, match="This site is empty"):
        backups.write(file)
    assert file.read_bytes() == before


def test_nor_does_a_site_with_the_wrong_key(table, folder):
    SessionStore().create()
    datadir.set_secret_key("another site's")
    with pytest.raises(Refusal, match="is not this database's"):
        backups.write(make_backup(folder / "site.zip"))


def test_another_sites_key_is_not_taken(db, folder):
    SessionStore().create()
    with pytest.raises(CommandError, match="another site's key"):
        call_command("secret_key", "--from", make_backup(folder / "other.zip"))
    assert datadir.secret_key() == ""


def test_a_new_key_signs_everyone_out_and_only_if_the_old_one_is_lost(db, folder, settings):
    SessionStore().create()
    settings.SECRET_KEY = old = settings.SECRET_KEY  # so that it is put back afterwards
    datadir.set_secret_key(old)
    call_command("secret_key", "--new")
    assert Session.objects.count() == 1
    (folder / datadir.KEY_FILE).unlink()
    call_command("secret_key", "--new")
    assert Session.objects.count() == 0
    assert datadir.secret_key() not in ("", old)


def test_only_abandoned_temporary_folders_are_cleared_away(tmp_path):
    two_days_ago = (time.time() - 2 * scratch.ABANDONED_AFTER,) * 2
    killed, slow, other = (tmp_path / n for n in (f"{scratch.PREFIX}a", f"{scratch.PREFIX}b", "c"))
    for made in (killed, slow, other):
        made.mkdir()
        (made / "database").touch()
        os.utime(made / "database", None if made == slow else two_days_ago)
        os.utime(made, two_days_ago)
    with scratch.folder(tmp_path):
        pass
    assert set(tmp_path.iterdir()) == {slow, other}
