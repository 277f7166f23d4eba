"""Saying how far an import or an export has got, on a terminal or to a page."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from resolution.models import ImportProgress
from rpgtools.server import long_work

Report = Callable[[str, float], None]  # what is being done, and the share of it that is done

QUIET = 1.0  # seconds; a quick run says nothing
STALE = timedelta(minutes=2)  # a row this old was left by an import that was killed


def silently(doing: str, share: float) -> None:
    pass


class OnStderr:
    """One line that is rewritten on a terminal; in a log, a new line every few seconds."""

    def __enter__(self) -> Report:
        self.terminal = sys.stderr.isatty()
        self.due, self.shown = time.monotonic() + QUIET, ""
        return self.report

    def report(self, doing: str, share: float) -> None:
        if time.monotonic() < self.due:
            return
        self.due = time.monotonic() + (0.2 if self.terminal else 3)
        line = f"{doing}: {share:.0%}"
        sys.stderr.write(f"\r{line:{len(self.shown) or 1}}" if self.terminal else f"{line}\n")
        sys.stderr.flush()
        self.shown = line

    def __exit__(self, *error: object) -> None:
        if self.terminal and self.shown:
            sys.stderr.write(f"\r{' ' * len(self.shown)}\r")


class ForPage:
    """Keeps a row up to date, for the importer's page to ask about."""

    def __init__(self, request: HttpRequest) -> None:
        # The importer may have no session yet, but a form always comes with this cookie.
        secret = request.META.get("CSRF_COOKIE", "")
        self.browser = salted_hmac("import", secret, algorithm="sha256").hexdigest()
        self.rows = ImportProgress.objects.filter(browser=self.browser)

    def __enter__(self) -> Report:
        self.due, self.stored = time.monotonic() + QUIET / 2, False
        return self.report

    def report(self, doing: str, share: float) -> None:
        long_work.stop_if_asked()
        if time.monotonic() >= self.due:
            now = {"doing": doing, "share": share, "updated": timezone.now()}
            ImportProgress.objects.update_or_create(browser=self.browser, defaults=now)
            self.due, self.stored = time.monotonic() + QUIET, True

    def __exit__(self, *error: object) -> None:
        if self.stored:
            with suppress(DatabaseError):
                stale = ImportProgress.objects.filter(updated__lt=timezone.now() - STALE)
                (self.rows | stale).delete()

    def latest(self) -> ImportProgress | None:
        return self.rows.filter(updated__gte=timezone.now() - STALE).first()
