"""The one folder that holds a site's state."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def location() -> Path:
    chosen = os.environ.get("RPGTOOLS_DATA_DIR")
    return (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("rpgtools")
    )


def secret_key() -> str:
    """The site's key, or "" before `prepare`: reading the settings writes nothing."""
    try:
        return (location() / "secret-key").read_text().strip()
    except OSError:
        return ""


def prepare() -> None:
    """Make the folder and the key. Raises OSError if the folder cannot be written."""
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder):
        pass
    if not secret_key():
        key = folder / "secret-key"
        key.touch(mode=0o600)
        key.write_text(secrets.token_urlsafe(50))
