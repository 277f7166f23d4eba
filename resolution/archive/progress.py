"""Saying how far a long command has got."""

import sys
import time
from collections.abc import Callable

Report = Callable[[str, float], None]  # what is being done, and the share of it that is done

QUIET = 1.0  # seconds; a quick run says nothing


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
