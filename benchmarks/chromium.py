"""Starting Chromium, for the benchmark and the browser tests."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def path() -> str | None:
    """From RPGTOOLS_CHROMIUM or the PATH, or else None, which is Playwright's own."""
    lightest = os.environ.get("RPGTOOLS_CHROMIUM", "chromium-headless-shell")
    names = [lightest, "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=path(), args=QUIET)
