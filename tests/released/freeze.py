"""Keeps a played-in site as this version stores it: `python -m tests.released.freeze NAME`.

Run it for each release that adds a migration. What has been kept must never change.
"""

import json
import secrets
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.server import Server
from tests.visitor import Visitor

HERE = Path(__file__).parent


def site(folder):
    return Server(folder / "data", DJANGO_SETTINGS_MODULE="rpgtools.settings")


def row_counts(server):
    with closing(sqlite3.connect(server.data_dir / "rpgtools.sqlite3")) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0]
            for (name,) in tables
            if not name.startswith(("django_", "auth_", "axes_", "sqlite_"))
        }


def log_of(visitor):
    """The ids of the entries that this seat may read, oldest first."""
    end = secrets.token_hex(8)
    visitor.say(f"Marker {end}")
    with visitor.listen() as stream:
        return [uid for uid, said in stream.until(end) if "Marker" not in said]


def main(name):
    folder = HERE / name
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        server = site(Path(scratch))
        server.data_dir.mkdir()
        (server.data_dir / "secret-key").write_text("for the tests only; no real site has this key")
        demos = json.loads(server.command("demo", "--json").stdout)
        assert server.command("backup", folder / "backup.zip").returncode == 0
        kept = {"rows": row_counts(server), "logs": {}}
        with server:
            for demo in demos:
                for link in (demo["players"][0], demo["gm"]):
                    kept["logs"][link] = log_of(Visitor(server.port).follow(link))
    (folder / "backup.zip").chmod(0o644)
    (folder / "contents.json").write_text(json.dumps(kept) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
