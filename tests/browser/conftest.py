import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks import chromium
from tests.browser.people import People
from tests.server import Server, own_database

expect.set_options(timeout=15_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def browser():
    # For this package only: while Playwright's loop runs, Django refuses to use its database.
    with sync_playwright() as playwright:
        if not chromium.path() and not Path(playwright.chromium.executable_path).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(copy_of_first_start):
    server = Server(copy_of_first_start(), **own_database()).start()
    yield server
    server.stop()


@pytest.fixture
def people(browser, server, request):
    """Opens browsers. The test fails on any script, CSP or server error."""
    logged = len(server.log.read_text())
    people = People(browser, server, request.node.name)
    yield people
    people.close()
    assert people.errors == []
    assert server.log.read_text()[logged:] == ""
