"""The backups that a running site makes by itself. No other file in their folder is touched."""

import logging
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import filelock
from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from rpgtools.ops import backups, database, datadir
from rpgtools.refusal import Refusal

NAME = re.compile(r"\d{8}-\d{6}-\d{6}-daily\.zip")
EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
ROOM = 3  # times the database's size: for the snapshot, for its zip, and for play to go on

logger = logging.getLogger(__name__)
_failed: datetime | None = None


def back_up_if_due() -> None:
    """A chore. An empty site makes none, so it cannot push out the backups of a lost one."""
    global _failed
    if not settings.DAILY_BACKUPS or (_failed and timezone.now() < _failed + RETRY_AFTER):
        return
    lock = filelock.FileLock(datadir.location() / "backup.lock", blocking=False)
    try:
        with suppress(filelock.Timeout), lock:  # if it is held, another worker is at it
            if _is_due() and not backups.site_is_empty():
                _back_up()
    except (Refusal, OSError, DatabaseError) as error:
        _failed = timezone.now()
        logger.warning("The daily backup failed, and will be tried again in an hour: %s", error)


def _back_up() -> None:
    needed, free = ROOM * database.size(), shutil.disk_usage(datadir.location()).free
    if free < needed:
        raise Refusal(
            f"It needs {needed / 1e6:,.0f} MB free in {datadir.location()}, "
            f"which has {free / 1e6:,.0f} MB."
        )
    earlier = _latest_first()
    backups.keep("daily")
    for file in earlier[settings.DAILY_BACKUPS - 1 :]:
        file.unlink(missing_ok=True)


def _is_due() -> bool:
    """A backup dated far ahead, by a clock that was wrong, does not put off the next."""
    return all(abs(timezone.now() - _made(file)) >= EVERY for file in _latest_first())


def _made(file: Path) -> datetime:
    return datetime.strptime(file.name, f"{backups.STAMP}-daily.zip").replace(tzinfo=UTC)


def _latest_first() -> list[Path]:
    files = (datadir.location() / datadir.BACKUPS).glob("*")
    return sorted(filter(_is_ours, files), reverse=True)


def _is_ours(file: Path) -> bool:
    """A site that was started on the wrong database must not push out the right one's backups."""
    if not NAME.fullmatch(file.name):
        return False
    try:
        return not backups.manifest_of(file).is_of_another_site()
    except (Refusal, FileNotFoundError):
        return True
