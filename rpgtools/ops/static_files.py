"""Collects static files into the data folder, where they are fingerprinted and compressed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

# django-htmx ships several versions of htmx and its extensions; compressing them all is slow.
UNUSED = ["ext", "htmax-*", "htmx-4*", "htmx-2.js", "django-htmx.js"]


def collect_if_changed() -> None:
    digest = hashlib.sha256()
    found = (pair for finder in finders.get_finders() for pair in finder.list(UNUSED))
    for name, storage in sorted(found, key=lambda pair: pair[0]):
        with storage.open(name) as file:
            digest.update(name.encode() + file.read())
    root = Path(settings.STATIC_ROOT)
    stamp = root / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command(
            "collectstatic", interactive=False, clear=root.exists(), ignore=UNUSED, verbosity=0
        )
        stamp.write_text(digest.hexdigest())
