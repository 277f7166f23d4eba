"""The one folder that holds a site's state."""

import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

KEY_FILE = "secret-key"
DATABASE_FILE = "rpgtools.sqlite3"
BACKUPS = "backups"
MOVED = "moved-to-postgresql"  # an empty file, left by the restore that did it
SMALLEST_DATABASE = 512  # bytes: one page. SQLite takes a file of one byte or none for a new one


def location() -> Path:
    chosen = os.environ.get("RPGTOOLS_DATA_DIR")
    return (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("rpgtools")
    )


def secret_key() -> str:
    """The site's key, or "" if it has none: reading the settings writes nothing."""
    try:
        return (location() / KEY_FILE).read_text().strip()
    except (OSError, UnicodeError):
        return ""


def try_writing() -> None:
    """Raises OSError if the folder cannot be written."""
    with tempfile.TemporaryFile(dir=location()):
        pass


def is_full() -> bool:
    return shutil.disk_usage(location()).free < 100_000


def set_secret_key(key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=location(), delete=False) as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(location() / KEY_FILE)
