import copy
import os
import shutil
import signal
import socket
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from rpgtools.ops.database import SERVER
from tests.server import Server, administer, eventually, own_database, refusal
from tests.visitor import Visitor

pytestmark = pytest.mark.postgres

EVERY_ROW = """
import json
from django.apps import apps
rows = {m._meta.label: list(m._base_manager.order_by("pk").values()) for m in apps.get_models()}
print(json.dumps({name: sorted(found, key=lambda row: str(next(iter(row.values()))))
                  for name, found in rows.items()}, default=str))
"""


def name_of(server):
    return urlsplit(server.env["DATABASE_URL"]).path[1:]


def backends(server, name="%"):
    return (
        f"pg_stat_activity WHERE datname = '{name_of(server)}' AND application_name LIKE '{name}'"
    )


def listeners(server):
    return administer(f"SELECT FROM {backends(server, SERVER)} AND query <> ''")


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [int(c) for c in children if b"spawn_main" in Path(f"/proc/{c}/cmdline").read_bytes()]


@pytest.fixture(scope="module")
def server(copy_of_first_start):
    with Server(copy_of_first_start(), "--workers", "2", **own_database()) as server:
        eventually(lambda: listeners(server) == 2)
        yield server


@pytest.fixture
def gm(server):
    gm = Visitor(server.port)
    gm.create()
    return gm


@pytest.fixture
def streams(server, gm):
    """One on each worker: while the other is paused, it cannot accept the connection."""
    streams, workers = [], workers_of(server)
    assert len(workers) == 2
    for paused in workers:
        os.kill(paused, signal.SIGSTOP)
        try:
            streams.append(gm.listen())
        finally:
            os.kill(paused, signal.SIGCONT)
    with streams[0], streams[1]:
        yield streams


def test_two_workers_share_live_updates(gm, streams):
    gm.say("For both workers")
    assert streams[0].until("For both workers") == streams[1].until("For both workers")


def test_they_catch_up_and_carry_on_after_losing_the_listening_connection(server, gm, streams):
    assert administer(f"SELECT pg_terminate_backend(pid) FROM {backends(server, SERVER)}") == 2
    for words in ("While nobody listened", "And afterwards"):
        gm.say(words)
        assert streams[0].until(words) == streams[1].until(words)
    assert listeners(server) == 2


def test_signing_out_ends_streams_on_every_worker(gm, streams):
    gm.post("/account/", username="gail", password="a long walk in shadow")
    gm.post("/account/sign-out/")
    assert streams[0].ends()
    assert streams[1].ends()


def test_a_lost_database_is_an_error_that_keeps_the_input_and_then_passes(server, gm, streams):
    administer(f"ALTER DATABASE {name_of(server)} ALLOW_CONNECTIONS false")
    try:
        administer(f"SELECT pg_terminate_backend(pid) FROM {backends(server)}")
        failed = gm.post(f"{gm.table}people/", your_name="Gail the Great")
    finally:
        administer(f"ALTER DATABASE {name_of(server)} ALLOW_CONNECTIONS true")
    assert failed.status == 503
    assert "cannot reach its database" in failed.text
    assert "Gail the Great" in failed.text
    eventually(lambda: listeners(server) == 2)
    assert gm.say("Back again").status == 200
    assert all(stream.until("Back again", beats=20) for stream in streams)
    assert "Traceback" not in server.log.read_text()


def disguise(tool, script, folder):
    """A PATH on which that tool is a shell script, in which $REAL is the real one."""
    (folder / tool).write_text(f"#!/bin/sh\nREAL={shutil.which(tool)}\n{script}\n")
    (folder / tool).chmod(0o700)
    return f"{folder}:{os.environ['PATH']}"


def test_tools_that_could_not_restore_a_backup_are_named_when_it_is_made(server, tmp_path):
    too_old = """[ "$1" = --version ] && exec $REAL "$@"
        echo "pg_restore: error: unsupported version (1.99) in file header" >&2; exit 1"""
    path = disguise("pg_restore", too_old, tmp_path)
    said = refusal(server.command("backup", tmp_path / "site.zip", PATH=path))
    assert "is older: pg_restore (PostgreSQL)" in said


def test_backup_and_restore_through_postgresqls_own_tools(site, tmp_path):
    file = tmp_path / "site.zip"
    with site(**own_database()) as server:
        gm = Visitor(server.port)
        gm.create()
        gm.say("Before the backup")
        assert server.command("backup", file).returncode == 0
        gm.say("After the backup")
        assert "stop it before restoring" in refusal(server.command("restore", file))
    assert "is a backup of PostgreSQL" in refusal(site().command("restore", file))
    with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as direct:
        seeds = "SELECT hash FROM resolution_seed WHERE ended IS NULL"
        old = set(direct.execute(seeds))
        newer = """$REAL "$@" && case "$3" in *.sql)
            sed -i '/^SET lock_timeout/a SET timeout_of_the_future = 0;' "${3#--file=}";; esac"""
        restored = server.command("restore", file, PATH=disguise("pg_restore", newer, tmp_path))
        assert restored.returncode == 0, restored.stderr
        assert "before-restore" in restored.stdout
        assert len(set(direct.execute(seeds)) - old) == 2
    with server:
        assert gm.say("After the restore").status == 200
        page = gm.get(gm.table).text
    assert "Before the backup" in page
    assert "After the backup" not in page


def test_a_sqlite_site_moves_to_postgresql_whole(site, copy_of_first_start, tmp_path):
    with site() as small:
        assert small.command("demo").returncode == 0
        gm = Visitor(small.port)
        gm.create()
        gm.post("/account/", username="gail", password="a long walk in shadow")
        gm.say("Said on SQLite, 三 \\N")
    small.command("backup", tmp_path / "site.zip")
    large = Server(copy_of_first_start(), **own_database())
    (large.data_dir / "secret-key").unlink()
    assert large.command("restore", tmp_path / "site.zip").stderr == ""
    before, after = small.run(EVERY_ROW), large.run(EVERY_ROW)
    seeds = len(before.pop("resolution.Seed"))
    assert len(after.pop("resolution.Seed")) == seeds + 2 * len(after["campaigns.Campaign"])
    assert after == before
    with large:
        moved = Visitor(large.port)
        moved.cookies, moved.table = gm.cookies, gm.table
        assert "Said on SQLite, 三" in moved.get(gm.table).text
        assert moved.say("Said on PostgreSQL").status == 200


def test_two_servers_with_one_key_play_one_table(server, gm, copy_of_first_start):
    second = Server(copy_of_first_start(), DATABASE_URL=server.env["DATABASE_URL"])
    (second.data_dir / "secret-key").unlink()
    assert "secret-key is missing" in refusal(second.command("serve", "--port", 0))
    shutil.copy(server.data_dir / "secret-key", second.data_dir)
    with second:
        there = Visitor(second.port)
        there.cookies, there.table = copy.deepcopy(gm.cookies), gm.table
        there.get(gm.table)
        with gm.listen() as first_stream, there.listen() as second_stream:
            gm.say("Through the first")
            assert second_stream.until("Through the first")
            there.say("Through the second")
            assert first_stream.until("Through the second")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_workers_go_with_their_supervisor(server, gm, how):
    def port_is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    logged = server.log.read_text()
    with gm.listen() as stream:
        server.stop(how)
        assert stream.ends()
    eventually(lambda: port_is_free() and not listeners(server))
    assert server.log.read_text() == logged
    server.start()
