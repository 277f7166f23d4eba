import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.utils import ConnectionHandler

from rpgtools.ops import datadir, restore_mark


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def snapshot(file: Path) -> None:
    """Copy the database as it is at one moment, without blocking writers."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(file)])


def is_sound(file: Path) -> bool:
    if not file.exists() or file.stat().st_size < datadir.SMALLEST_DATABASE:
        return False
    try:
        with closing(sqlite3.connect(file)) as opened:
            return opened.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False


def replace_with(file: Path, key: str) -> None:
    with closing(sqlite3.connect(file)) as opened, opened:
        opened.execute(restore_mark.statement(key))
    connection.close()
    with file.open("rb+") as written:
        os.fsync(written.fileno())
    # A write-ahead log left beside the new file would be played into it.
    for companion in files()[1:]:
        companion.unlink(missing_ok=True)
    file.replace(live_file())


def move_aside(folder: Path) -> None:
    connection.close()
    for file in files():
        if file.exists():
            file.rename(folder / file.name)


@contextmanager
def as_default(file: Path) -> Iterator[None]:
    """Meanwhile, this thread's queries and migrations go to that file instead of the site."""
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    stand_in = ConnectionHandler({DEFAULT_DB_ALIAS: described})[DEFAULT_DB_ALIAS]
    usual = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = stand_in
    try:
        yield
    finally:
        stand_in.close()
        connections[DEFAULT_DB_ALIAS] = usual


def files() -> list[Path]:
    """The database, its write-ahead log, and that log's index."""
    return [Path(f"{live_file()}{suffix}") for suffix in ("", "-wal", "-shm")]
