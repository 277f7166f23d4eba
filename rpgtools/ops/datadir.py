"""The one folder that holds a site's state."""

import os
import secrets
import tempfile
from pathlib import Path

import filelock
import platformdirs

KEY_FILE = "secret-key"


def location() -> Path:
    chosen = os.environ.get("RPGTOOLS_DATA_DIR")
    return (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("rpgtools")
    )


def secret_key() -> str:
    """The site's key, or "" before `prepare`: reading the settings writes nothing."""
    try:
        return (location() / KEY_FILE).read_text().strip()
    except OSError:
        return ""


def prepare() -> None:
    """Make the folder and the key. Raises OSError if the folder cannot be written."""
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder):
        pass
    if not secret_key():
        with filelock.FileLock(folder / "migrate.lock"):
            key = folder / KEY_FILE
            # Read afresh: a key that is there but unreadable is an error, not one to replace.
            if not key.exists() or not key.read_text().strip():
                set_secret_key(secrets.token_urlsafe(50))


def set_secret_key(key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=location(), delete=False) as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(location() / KEY_FILE)
