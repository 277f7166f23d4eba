import os
import re
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from rpgtools.ops import restore_mark
from tests.pictures import plain, quarters, upload
from tests.server import Server, eventually, refusal
from tests.visitor import Visitor

SEEDS_IN_USE = "SELECT hash FROM resolution_seed WHERE ended IS NULL"
KILLED_AFTER_THE_SWAP = """
import django, os, signal
django.setup()
from rpgtools.ops import backups, cli
backups.finish_restore = lambda: os.kill(os.getpid(), signal.SIGKILL)
cli.main()
"""
CRASH = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("UPDATE campaigns_campaign SET name = 'Renamed last'")
database.execute("DROP TABLE axes_accessattemptexpiration")
database.execute("DELETE FROM django_migrations WHERE app = 'axes' AND name LIKE '%expiration'")
os._exit(0)
"""


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "rpgtools.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def everything(folder):
    tables = sql(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: sql(folder, f"SELECT * FROM {name}") for (name,) in tables}


def kept_by(restore):
    assert restore.returncode == 0, restore.stderr
    return Path(restore.stdout.split(" is in ")[1].strip())


def write_a_page(gm):
    """With a picture and an earlier version."""
    editor = gm.post(f"{gm.table}notebook/new/", title="Inn").headers["Location"]
    for text in ("The first words", "![[Picture 1]]"):
        gm.post(editor, text=text)
    page = editor.removesuffix("edit/")
    sent = {"csrfmiddlewaretoken": gm.cookies[gm.csrf_cookie].value, "file": upload(plain("red"))}
    headers = {"Content-Type": MULTIPART_CONTENT}
    gm.request("POST", f"{page}pictures/", encode_multipart(BOUNDARY, sent), headers)
    return page


@pytest.fixture(scope="module")
def played(copy_of_first_start):
    """A site that was backed up in mid-play, and has played on since."""
    with Server(copy_of_first_start()) as server, ThreadPoolExecutor() as pool:
        gm, file = Visitor(server.port), server.data_dir.parent / "site.zip"
        gm.create()
        gm.say("Before the backup")
        page = write_a_page(gm)
        backup = pool.submit(server.command, "backup", file)
        for _ in range(20):
            assert gm.say("Meanwhile").status == 200
        assert backup.result().returncode == 0, backup.result().stderr
        gm.say("After the backup")
        while_running = server.command("restore", file)
    return SimpleNamespace(server=server, gm=gm, page=page, file=file, while_running=while_running)


@pytest.fixture
def copy(played, tmp_path):
    return Server(shutil.copytree(played.server.data_dir, tmp_path / "data"))


def test_a_running_site_is_not_restored_over(played):
    assert "stop it before restoring" in refusal(played.while_running)


def test_a_backup_restores_whole_on_a_new_machine_with_everyone_still_signed_in(played, tmp_path):
    assert stat.S_IMODE(played.file.stat().st_mode) & 0o077 == 0
    elsewhere = Server(tmp_path / "data")
    assert elsewhere.command("restore", played.file).returncode == 0

    restored, later = everything(elsewhere.data_dir), everything(played.server.data_dir)
    assert restored.keys() == later.keys()
    for table in restored.keys() - {"resolution_seed", "sqlite_sequence"}:
        assert restored[table] == later[table][: len(restored[table])], table
        per_post = {"campaigns_entry": 1, "campaigns_part": 2, "campaigns_action": 1}.get(table, 0)
        assert len(restored[table]) == len(later[table]) - per_post * (
            len(later["campaigns_entry"]) - len(restored["campaigns_entry"])
        )
    old, new = (set(sql(s.data_dir, SEEDS_IN_USE)) for s in (played.server, elsewhere))
    assert len(new) == 2
    assert not old & new

    shutil.copytree(played.server.data_dir / "static", elsewhere.data_dir / "static")
    with elsewhere:
        gm = Visitor(elsewhere.port)
        gm.cookies = played.gm.cookies
        page = gm.get(played.gm.table).text
        picture = re.search(r'src="(/pictures/\w+/)"', gm.get(played.page).text)[1]
        with gm.open("GET", picture) as answer:
            assert quarters(answer.read())[0] == "red"
        first = re.findall(r'href="([^"]+\?version=\w+)"', gm.get(f"{played.page}versions/").text)
        assert "The first words" in gm.get(first[-1]).text
    assert "Before the backup" in page
    assert "After the backup" not in page


def test_a_running_site_backs_itself_up(copy):
    with Server(copy.data_dir, RPGTOOLS_DAILY_BACKUPS=""):
        eventually(lambda: any(copy.data_dir.glob("backups/*-daily.zip")))
    with zipfile.ZipFile(*copy.data_dir.glob("backups/*-daily.zip")) as archive:
        assert b"After the backup" in archive.read("database")


def test_a_restore_can_be_undone(played, copy):
    entries = everything(copy.data_dir)["campaigns_entry"]
    kept = kept_by(copy.command("restore", played.file))
    assert everything(copy.data_dir)["campaigns_entry"] != entries
    copy.command("restore", kept)
    assert everything(copy.data_dir)["campaigns_entry"] == entries


@pytest.mark.parametrize(
    ("remains", "cause"),
    [("ruined " * 1000, "is not a database"), ("", "is empty (0 bytes)")],
    ids=["ruined", "empty"],
)
def test_a_ruined_database_is_named_and_can_be_restored_over(played, copy, remains, cause):
    (copy.data_dir / "rpgtools.sqlite3").write_text(remains)
    assert cause in refusal(copy.command("serve", "--port", 0))
    kept = kept_by(copy.command("restore", played.file))
    assert (kept / "rpgtools.sqlite3").read_text() == remains
    assert sql(copy.data_dir, "SELECT name FROM campaigns_campaign") == [("The Test",)]


def test_a_lost_key_is_named_and_comes_back_from_a_backup(played, copy):
    key = copy.data_dir / "secret-key"
    key.write_text("another site's")
    assert "is not this database's" in refusal(copy.command("serve", "--port", 0))
    key.unlink()
    assert "secret-key --from BACKUP" in refusal(copy.command("serve", "--port", 0))
    assert "still signed in" in copy.command("secret-key", "--from", played.file).stdout
    assert key.read_text() == (played.server.data_dir / "secret-key").read_text()


def test_a_restore_that_is_killed_after_the_swap_is_finished_by_the_next_start(played, site):
    server, dying = site(), site()
    dying.program = (sys.executable, "-c", KILLED_AFTER_THE_SWAP)
    assert dying.command("restore", played.file).returncode == -signal.SIGKILL
    old = set(sql(played.server.data_dir, SEEDS_IN_USE))
    assert set(sql(server.data_dir, SEEDS_IN_USE)) == old
    with server:
        gm = Visitor(server.port)
        gm.cookies = played.gm.cookies
        assert "Before the backup" in gm.get(played.gm.table).text
    assert len(set(sql(server.data_dir, SEEDS_IN_USE)) - old) == 2
    assert restore_mark.TABLE not in everything(server.data_dir)


def test_backup_and_export_work_from_a_read_only_folder(copy, tmp_path):
    ((uid,),) = sql(copy.data_dir, "SELECT uid FROM campaigns_campaign")
    # The copy must bring the write-ahead log along, and be migrated if it is behind.
    subprocess.run([sys.executable, "-c", CRASH, copy.data_dir / "rpgtools.sqlite3"], check=True)
    (copy.data_dir / "rpgtools.sqlite3-shm").unlink()
    for path in (*copy.data_dir.iterdir(), copy.data_dir):
        path.chmod(0o500)
    if os.geteuid() == 0:  # who could write there all the same
        copy.program = ("setpriv", "--bounding-set=-dac_override", *copy.program)
    assert "Cannot write to the data folder" in refusal(copy.command("demo"))
    assert copy.command("export", uid, tmp_path / "one.json").stderr == ""
    assert "Renamed last" in (tmp_path / "one.json").read_text()
    assert copy.command("backup", tmp_path / "all.zip").stderr == ""
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert b"Renamed last" in archive.read("database")
    assert {path.name for path in tmp_path.iterdir()} == {"data", "one.json", "all.zip"}


def test_a_damaged_backup_changes_nothing(played, copy, tmp_path):
    whole, before, file = played.file.read_bytes(), everything(copy.data_dir), tmp_path / "bad.zip"
    middle = len(whole) // 2
    # One changed bit can unpack to the very same bytes.
    scratched = whole[:middle] + b"scratched" * 4 + whole[middle + 36 :]
    for damaged in (whole[:middle], scratched):
        file.write_bytes(damaged)
        assert "is damaged" in refusal(copy.command("restore", file))
    assert "No such file" in refusal(copy.command("restore", tmp_path / "nowhere.zip"))
    assert everything(copy.data_dir) == before


def test_a_backup_overwrites_nothing_but_a_backup(copy):
    database = copy.data_dir / "rpgtools.sqlite3"
    assert "is not a backup" in refusal(copy.command("backup", database))
    assert sql(copy.data_dir, "SELECT name FROM campaigns_campaign") == [("The Test",)]


def test_what_a_newer_version_wrote_is_refused(copy, site, tmp_path):
    sql(copy.data_dir, "INSERT INTO django_migrations VALUES (999, 'campaigns', '9999_x', '2099')")
    assert "newer version" in refusal(copy.command("serve", "--port", 0))
    copy.command("backup", tmp_path / "newer.zip")
    assert "newer version" in refusal(site().command("restore", tmp_path / "newer.zip"))


def test_the_database_is_backed_up_before_a_migration(copy, tmp_path):
    sql(copy.data_dir, "DROP TABLE axes_accessattemptexpiration")
    sql(copy.data_dir, "DELETE FROM django_migrations WHERE name LIKE '%attemptexpiration'")
    before = everything(copy.data_dir)
    upgraded = copy.command("campaigns")
    (backup,) = (copy.data_dir / "backups").iterdir()
    assert "The Test" in upgraded.stdout
    assert str(backup) in upgraded.stderr
    assert "axes_accessattemptexpiration" in everything(copy.data_dir)
    with zipfile.ZipFile(backup) as archive:
        (tmp_path / "rpgtools.sqlite3").write_bytes(archive.read("database"))
    assert everything(tmp_path) == before
