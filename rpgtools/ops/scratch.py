"""Temporary folders. A killed command leaves its own behind, and a later one clears it away."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rpgtools.ops import datadir

PREFIX = ".rpgtools-temporary-"
ABANDONED_AFTER = 24 * 60 * 60  # seconds in which nothing in it was written


@contextmanager
def folder(parent: Path) -> Iterator[Path]:
    """Only its owner can open it."""
    sweep(parent)
    try:
        made = tempfile.TemporaryDirectory(dir=parent, prefix=PREFIX)
    except OSError as error:  # which names a folder that the host has never heard of
        raise OSError(error.errno, error.strerror, str(parent)) from None
    with made:
        yield Path(made.name)


def sweep_data_folder() -> None:
    sweep(datadir.location())
    sweep(datadir.location() / datadir.BACKUPS)


def sweep(parent: Path) -> None:
    for left in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # it is someone else's, or has just gone
            written = max(each.lstat().st_mtime for each in [left, *left.iterdir()])
            if written < time.time() - ABANDONED_AFTER:
                shutil.rmtree(left)
