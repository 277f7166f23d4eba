"""The whole site in one zip file: a snapshot of the database, and the key that signs cookies.

Without the key, every guest would be signed out of a restored site. Zip's checksums catch damage.
"""

import json
import os
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Literal

import pydantic
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from rpgtools.campaigns.models import Campaign
from rpgtools.ops import database, datadir
from rpgtools.ops.backups import postgresql, sqlite
from rpgtools.refusal import Refusal

restored = Signal()  # campaign: sent for each, inside one transaction

MANIFEST = "rpgtools-backup.json"
SNAPSHOT = "database"
ENGINES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


class Manifest(pydantic.BaseModel):
    engine: Literal["sqlite", "postgresql"]
    migrations: list[str]
    secret_key: str = pydantic.Field(min_length=1)


def write(file: Path) -> None:
    """Safe while the site runs. The file appears whole or not at all."""
    migrations = database.applied()
    if not migrations:
        raise Refusal(f"There is no site to back up yet (the data folder is {datadir.location()}).")
    if file.exists() and not _is_replaceable(file):
        raise Refusal(f"{file} exists and is not a backup, so it stays; choose another name.")
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent} to put the backup in.")
    manifest = {
        "engine": connection.vendor,
        "migrations": migrations,
        "secret_key": datadir.secret_key() or settings.SECRET_KEY,
    }
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".rpgtools-") as folder:
        snapshot, packed = Path(folder, SNAPSHOT), Path(folder, "backup")
        (sqlite if database.is_sqlite() else postgresql).snapshot(snapshot)
        packed.touch(mode=0o600)
        with packed.open("wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
                archive.write(snapshot, SNAPSHOT)
            stream.flush()
            os.fsync(stream.fileno())
        packed.replace(file)


def keep(why: str) -> Path:
    """Write an automatic backup into the data folder."""
    file = _kept_name(why).with_suffix(".zip")
    write(file)
    return file


def restore(file: Path) -> Path | None:
    """Replace the site with a backup. Returns where what it replaced is kept."""
    with (
        database.exclusive_use("The site is running; stop it before restoring."),
        tempfile.TemporaryDirectory(dir=datadir.location(), prefix="restoring-") as folder,
    ):
        snapshot = Path(folder, SNAPSHOT)
        manifest = _unpack(file, snapshot)
        if manifest.engine != connection.vendor:
            raise Refusal(
                f"{file} is a backup of {ENGINES[manifest.engine]}, and this site uses "
                f"{ENGINES[connection.vendor]}; move campaigns between them with export and import."
            )
        database.refuse_newer(manifest.migrations, str(file))
        engine = sqlite if database.is_sqlite() else postgresql
        if not engine.is_sound(snapshot):
            raise Refusal(f"{file} holds a damaged database; nothing was changed.")
        kept = _keep_what_is_there()
        engine.replace_with(snapshot)
        datadir.set_secret_key(manifest.secret_key)
        call_command("migrate", verbosity=0)
        with transaction.atomic():
            for campaign in Campaign.objects.all():
                restored.send(Campaign, campaign=campaign)
    return kept


def _keep_what_is_there() -> Path | None:
    if database.is_sqlite() and not sqlite.is_sound(sqlite.live_file()):
        # The usual reason to restore. It cannot be backed up, so its files are set aside.
        folder = _kept_name("damaged")
        folder.mkdir()
        shutil.copy(datadir.location() / datadir.KEY_FILE, folder)
        sqlite.move_aside(folder)
        return folder
    return keep("before-restore") if database.applied() else None


def _unpack(file: Path, snapshot: Path) -> Manifest:
    with file.open("rb") as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                manifest = Manifest.model_validate_json(archive.read(MANIFEST))
                with archive.open(SNAPSHOT) as source, snapshot.open("wb") as target:
                    shutil.copyfileobj(source, target)
        # RuntimeError is zipfile's word for flags and methods that it does not know.
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
            raise Refusal(
                f"{file} is damaged, or was not made by `rpgtools backup`; nothing was changed."
            ) from None
    return manifest


def _is_replaceable(file: Path) -> bool:
    if not file.is_file():
        return False
    if not zipfile.is_zipfile(file):
        return file.stat().st_size == 0
    with zipfile.ZipFile(file) as archive:
        return MANIFEST in archive.namelist()


def _kept_name(why: str) -> Path:
    folder = datadir.location() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{why}"
