import os
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def snapshot(file: Path) -> None:
    """Copy the database as it is at one moment, without blocking writers."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(file)])


def is_sound(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file)) as opened:
            return opened.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False


def replace_with(file: Path) -> None:
    connection.close()
    with file.open("rb+") as written:
        os.fsync(written.fileno())
    # A write-ahead log left beside the new file would be played into it.
    for companion in _files()[1:]:
        companion.unlink(missing_ok=True)
    file.replace(live_file())


def move_aside(folder: Path) -> None:
    connection.close()
    for file in _files():
        if file.exists():
            file.rename(folder / file.name)


def _files() -> list[Path]:
    return [Path(f"{live_file()}{suffix}") for suffix in ("", "-wal", "-shm")]
