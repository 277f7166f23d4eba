"""The whole site in one zip file: a snapshot of the database, and the key that signs cookies.

Without the key, every guest would be signed out of a restored site. Zip's checksums catch damage.
"""

import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import IO, Literal

import pydantic
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from rpgtools.campaigns.models import Campaign, User
from rpgtools.ops import database, datadir, keys, restore_mark, scratch
from rpgtools.ops.backups import moving, postgresql, sqlite
from rpgtools.refusal import Refusal

restored = Signal()  # campaign: sent for each, inside one transaction

MANIFEST = "rpgtools-backup.json"
SNAPSHOT = "database"
STAMP = "%Y%m%d-%H%M%S-%f"  # how the names of automatic backups begin


class Manifest(pydantic.BaseModel):
    engine: Literal["sqlite", "postgresql"]
    migrations: list[str]
    secret_key: str = pydantic.Field(min_length=1)
    empty: bool = False  # it has no campaign and no user
    began: datetime | None = None  # see `database.began`; release 0.1.0 did not say

    def is_of_another_site(self) -> bool:
        """The SQLite file that a site has left behind for PostgreSQL is no longer that site."""
        left_behind = self.engine == "postgresql" and database.is_sqlite()
        return left_behind or self.began not in (None, database.began())


def write(file: Path, key: str = "") -> None:
    """Safe while the site runs. The file appears whole or not at all."""
    migrations = database.applied()
    if not migrations:
        raise Refusal(f"There is no site to back up yet (the data folder is {datadir.location()}).")
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent} to put the backup in.")
    manifest = {
        "engine": connection.vendor,
        "migrations": migrations,
        "secret_key": (key := key or datadir.secret_key() or settings.SECRET_KEY),
        "empty": site_is_empty(),
        "began": database.began(),
    }
    _refuse_to_overwrite(file, key)
    with scratch.folder(file.parent) as folder:
        snapshot, packed = folder / SNAPSHOT, folder / "backup"
        (sqlite if database.is_sqlite() else postgresql).snapshot(snapshot)
        packed.touch(mode=0o600)
        with packed.open("wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, json.dumps(manifest, indent=1, default=str))
                archive.write(snapshot, SNAPSHOT)
            stream.flush()
            os.fsync(stream.fileno())
        packed.replace(file)


def keep(why: str, key: str = "") -> Path:
    """Write an automatic backup into the data folder."""
    file = _kept_name(why).with_suffix(".zip")
    write(file, key)
    return file


def site_is_empty() -> bool:
    """It asks for no column, so it works on a database of any version."""
    rows = (Campaign.with_hidden.all(), User.objects.all())
    return not any(database.has_table(r.model._meta.db_table) and r.exists() for r in rows)


def manifest_of(file: Path) -> Manifest:
    with _opened(file, MANIFEST) as manifest:
        return Manifest.model_validate_json(manifest.read())


def restore(file: Path) -> Path | None:
    """Replace the site with a backup. Returns where what it replaced is kept."""
    with (
        database.exclusive_use("The site is running; stop it before restoring."),
        scratch.folder(datadir.location()) as folder,
    ):
        manifest, snapshot = manifest_of(file), folder / SNAPSHOT
        if manifest.engine == "postgresql" and database.is_sqlite():
            raise Refusal(
                f"{file} is a backup of PostgreSQL, and this site uses SQLite; set DATABASE_URL, "
                "or move campaigns one by one with export and import."
            )
        database.refuse_newer(manifest.migrations, str(file))
        if not database.is_sqlite():
            postgresql.refuse_another_programs()
        with _opened(file, SNAPSHOT) as packed, snapshot.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        engine = sqlite if manifest.engine == "sqlite" else postgresql
        if not engine.is_sound(snapshot):
            raise Refusal(f"{file} holds a damaged database; nothing was changed.")
        kept = _keep_what_is_there(datadir.secret_key() or manifest.secret_key)
        if manifest.engine == connection.vendor:
            engine.replace_with(snapshot, manifest.secret_key)
        else:
            moving.replace_postgresql_with(snapshot, manifest.secret_key)
            if (datadir.location() / datadir.DATABASE_FILE).exists():
                (datadir.location() / datadir.MOVED).touch()
        with database.one_upgrade_at_a_time():
            if restore_is_unfinished():  # on PostgreSQL, a start may have come first
                finish_restore()
    return kept


def restore_is_unfinished() -> bool:
    return database.has_table(restore_mark.TABLE)


def finish_restore() -> None:
    """All that follows the swap of the database. It can be run again until it has ended once."""
    with connection.cursor() as cursor:
        key = restore_mark.key_in(cursor)
    if key != datadir.secret_key():
        datadir.set_secret_key(key)
    call_command("migrate", verbosity=0)
    with transaction.atomic(), connection.cursor() as cursor:
        for campaign in Campaign.objects.all():
            restored.send(Campaign, campaign=campaign)
        cursor.execute(f"DROP TABLE {restore_mark.TABLE}")


def _keep_what_is_there(key: str) -> Path | None:
    if database.is_sqlite() and not sqlite.is_sound(sqlite.live_file()):
        if not any(file.exists() for file in sqlite.files()):
            return None
        # The usual reason to restore. It cannot be backed up, so its files are set aside.
        folder = _kept_name("damaged")
        folder.mkdir(mode=0o700)
        (folder / datadir.KEY_FILE).write_text(key)
        sqlite.move_aside(folder)
        return folder
    return keep("before-restore", key) if database.applied() else None


@contextmanager
def _opened(file: Path, name: str) -> Iterator[IO[bytes]]:
    """One of its two files. They are in a folder if a browser has unzipped them on the way."""
    with file.open("rb") as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                (path,) = (each for each in archive.namelist() if PurePosixPath(each).name == name)
                with archive.open(path) as member:
                    yield member
        # RuntimeError is zipfile's word for flags and methods that it does not know.
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
            raise Refusal(
                f"{file} is damaged, or was not made by `rpgtools backup`; nothing was changed."
            ) from None


def _refuse_to_overwrite(file: Path, key: str) -> None:
    """Only an earlier backup may go, and not for one of a site that has lost its data or key."""
    if not file.exists() or (file.is_file() and file.stat().st_size == 0):
        return
    earlier = None
    if file.is_file():
        with suppress(Refusal):
            earlier = manifest_of(file)
    if earlier is None:
        raise Refusal(f"{file} exists and is not a backup, so it stays; choose another name.")
    if site_is_empty() and not earlier.empty:
        raise Refusal(
            f"This site is empty, so the backup in {file} stays. Check RPGTOOLS_DATA_DIR (now "
            f"{datadir.location()}) and DATABASE_URL, restore that backup, or choose another name."
        )
    if earlier.is_of_another_site() and not earlier.empty:
        raise Refusal(
            f"{file} is a backup of another database than this one, so it stays. Check "
            f"DATABASE_URL and RPGTOOLS_DATA_DIR ({datadir.location()}), or choose another name."
        )
    keys.refuse_another_sites(key)


def _kept_name(why: str) -> Path:
    folder = datadir.location() / datadir.BACKUPS
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():{STAMP}}-{why}"
