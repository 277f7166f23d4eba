"""A pytest plugin: which tests need what, and that CI never passes by skipping them."""

import os

import pytest

# They drive a browser, crawl a whole site or play whole evenings.
SLOW = (
    "tests/browser/",
    "tests/secrecy/",
    "tests/rpgtools/test_access.py",
    "tests/rpgtools/test_bad_input.py",
    "tests/rpgtools/web/test_every_form.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW):
        item.add_marker(pytest.mark.slow)


def pytest_collection_modifyitems(config, items):
    wanted = {
        "postgres": os.environ.get("DATABASE_URL"),
        "engines": "engines" in config.option.markexpr,
    }
    for marker in (marker for marker in wanted if not wanted[marker]):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker(marker)])
        items[:] = [item for item in items if not item.get_closest_marker(marker)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    required = any(map(item.get_closest_marker, ["browser", "postgres"]))
    if report.skipped and required and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may not skip this: {report.longrepr}"
    return report
