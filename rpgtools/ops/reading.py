"""Lets a command that only reads work while the data folder is full or read-only.

SQLite cannot open a database there, since even a reader needs files beside it. The command then
reads a copy on another disk.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import OperationalError

from rpgtools.ops import database, scratch, upgrades
from rpgtools.ops.backups import sqlite
from rpgtools.refusal import Refusal


@contextmanager
def site(*, output: Path | None, migrated: bool) -> Iterator[None]:
    """A copy goes beside `output`, which is where the host has found room."""
    with ExitStack() as held:
        try:
            database.applied()
            if migrated:
                upgrades.migrate_if_behind()
        except (OperationalError, OSError):
            if not database.is_sqlite() or not sqlite.live_file().exists():
                raise
            copy = _copy_into(held.enter_context(scratch.folder(_room_near(output))))
            held.enter_context(sqlite.as_default(copy))
            if migrated:
                call_command("migrate", verbosity=0)
        yield


def _room_near(output: Path | None) -> Path:
    if output and output.parent.is_dir() and (output.is_file() or not output.exists()):
        return output.resolve().parent
    return Path(tempfile.gettempdir())


def _copy_into(folder: Path) -> Path:
    """With the write-ahead log, which after a crash holds the latest play."""
    before = _versions()
    for file in before:
        shutil.copyfile(file, folder / file.name)
    if _versions() != before:
        raise Refusal("The database changed while it was being copied; stop the site and retry.")
    return folder / sqlite.live_file().name


def _versions() -> dict[Path, tuple[int, int]]:
    found = {file: file.stat() for file in sqlite.files()[:2] if file.exists()}
    return {file: (facts.st_size, facts.st_mtime_ns) for file, facts in found.items()}
