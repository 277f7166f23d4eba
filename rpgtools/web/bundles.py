"""Scripts and styles that always load together are served as one file.

Apart, their headers and their separate compression would be a fifth of the table's first load.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage

# Each with its parts in order, which are files of the same folder and kind.
BUNDLES = {
    "css/every-page.css": "base components log faces posts",
    "css/other-pages.css": "sheets pages",
    "css/gm-table.css": "table story scenes table-for-gm",
    "css/player-table.css": "sheets table story scenes table-for-player",
    "js/every-page.js": (
        "identity taps forms actions arrivals edits morph drafts copies rescue autosave leaving "
        "page refresh steady stream"
    ),
    "js/player-table.js": "cards table results foes log say entries unread greeting chime",
    "js/gm-table.js": "cards table log say entries unread chime find shortcuts needs-you folding",
}


def joined(name: str) -> bytes:
    bundle: Path = settings.ASSETS / "static" / name
    return b"\n".join(bundle.with_stem(part).read_bytes() for part in BUNDLES[name].split())


class BundleFinder(BaseFinder):
    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, Storage]]:
        storage = InMemoryStorage()
        for name in BUNDLES:
            yield storage.save(name, ContentFile(joined(name))), storage

    def find(self, path: str, find_all: bool = False, **_: Any) -> Any:
        """For `manage.py runserver`, which wants a file."""
        if path not in BUNDLES:
            return []
        file = settings.DATA_DIR / "bundles" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(joined(path))
        return [str(file)] if find_all else str(file)

    def check(self, **_: Any) -> Any:
        return []
