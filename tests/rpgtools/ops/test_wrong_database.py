"""A command that is run on another database than the host thinks, and a restore that is killed."""

import signal
import sys
import zipfile
from datetime import timedelta
from types import SimpleNamespace

import psycopg
import pytest
from django.db import OperationalError

from rpgtools.ops import backups, cli, database, datadir, restore_mark, scratch, startup
from rpgtools.ops.backups import daily
from rpgtools.refusal import Refusal
from tests.server import Server, own_database, refusal

KILLED_AT = """
import django, os, signal
django.setup()
from rpgtools.ops import backups, cli
{} = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
cli.main()
"""


def make_backup(file, folder="", **facts):
    manifest = backups.Manifest(**{"engine": "sqlite", "migrations": [], "secret_key": "k"} | facts)
    file.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(folder + backups.MANIFEST, manifest.model_dump_json())
    return file


def test_a_site_overwrites_and_prunes_only_its_own_backups(table, folder, settings, monkeypatch):
    for engine in (backups.sqlite, backups.postgresql):
        monkeypatch.setattr(engine, "snapshot", lambda file: file.write_text("the database"))
    settings.DAILY_BACKUPS, began = 1, database.began()
    others = [{"began": began - timedelta(microseconds=1)}]
    others += [{"began": began, "engine": "postgresql"}] * database.is_sqlite()
    own, *theirs = (
        make_backup(folder / f"backups/2000010{day}-000000-000000-daily.zip", **facts)
        for day, facts in enumerate([{"began": began}, *others], 1)
    )
    for file in theirs:
        with pytest.raises(Refusal, match="a backup of another database"):
            backups.write(file)
    backups.write(own)
    assert backups.manifest_of(own).began == began
    daily.back_up_if_due()
    *old, new = sorted(folder.glob("backups/*"))
    assert old == theirs
    assert new != own


def test_the_file_that_a_move_left_behind_is_not_used_in_silence(folder, capsys):
    (folder / datadir.MOVED).touch()
    startup.prepare()
    assert "DATABASE_URL is not set" in capsys.readouterr().err


def test_a_backup_that_was_unzipped_and_zipped_again_is_read(tmp_path):
    assert backups.manifest_of(make_backup(tmp_path / "site.zip", "site/")).secret_key == "k"


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(FileNotFoundError) as error, scratch.folder(tmp_path / "gone"):
        pass
    assert error.value.filename == str(tmp_path / "gone")


def test_a_full_disk_is_named(folder, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=0))
    with pytest.raises(SystemExit, match="its disk is full"), cli._one_message():
        raise OperationalError("disk I/O error")


@pytest.mark.postgres
def test_a_move_to_postgresql_survives_mistakes_and_kills(site):
    small = site()
    small.run("from tests.factories import *; CampaignFactory(system='arabian', name='Moved')")
    file = small.data_dir / "backups/1.zip"
    file.parent.mkdir(exist_ok=True)
    small.command("backup", file)
    large = Server(small.data_dir, **own_database())

    def killed_at(step):
        dying = Server(large.data_dir, DATABASE_URL=large.env["DATABASE_URL"])
        dying.program = (sys.executable, "-c", KILLED_AT.format(step))
        assert dying.command("restore", file).returncode == -signal.SIGKILL

    with psycopg.connect(large.env["DATABASE_URL"], autocommit=True) as direct:
        assert "has no site in it" in refusal(large.command("serve", "--port", 0))
        direct.execute("CREATE TABLE wiki ()")
        assert "such as “wiki”" in refusal(large.command("restore", file))
        direct.execute("DROP TABLE wiki")
        assert large.command("restore", file).stderr == ""
        assert (small.data_dir / datadir.MOVED).exists()

        direct.execute("UPDATE campaigns_campaign SET name = 'Played on'")
        killed_at("backups.moving._copy")  # with every table dropped, in its transaction
        assert large.command("backup", file).stderr == ""  # over its own backup from SQLite

        key = small.data_dir / "secret-key"
        right, seeds = key.read_text(), "SELECT hash FROM resolution_seed WHERE ended IS NULL"
        old = set(direct.execute(seeds))
        key.write_text("the key of the site that is being replaced")
        direct.execute("UPDATE campaigns_campaign SET name = 'To be replaced'")
        killed_at("backups.finish_restore")
        assert set(direct.execute(seeds)) == old
        assert "Played on" in large.command("campaigns").stdout
        assert key.read_text() == right
        assert len(set(direct.execute(seeds)) - old) == 2
        assert not direct.execute(f"SELECT to_regclass('{restore_mark.TABLE}')").fetchone()[0]
