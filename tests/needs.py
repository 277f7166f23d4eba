"""A pytest plugin: which tests need what, and that CI never passes by skipping them."""

import os

import pytest


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("DATABASE_URL"):
        for_postgres = [item for item in items if item.get_closest_marker("postgres")]
        config.hook.pytest_deselected(items=for_postgres)
        items[:] = [item for item in items if not item.get_closest_marker("postgres")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    required = any(map(item.get_closest_marker, ["browser", "postgres"]))
    if report.skipped and required and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may not skip this: {report.longrepr}"
    return report
