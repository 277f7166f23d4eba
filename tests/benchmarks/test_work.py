"""The targets that can be counted rather than timed, on the benchmark's own campaigns."""

import pytest
from django.db import connection
from django.test import Client

from benchmarks.measures import pages
from benchmarks.site import growth, tables
from rpgtools.campaigns.models import Entry


@pytest.mark.parametrize("system", ["pickfive", "notamber", "arabian"])
def test_the_gms_table_takes_few_queries(db, system):
    assert 5 < pages.queries(tables.busy(system)) <= pages.MOST_QUERIES


def steps(person, path):
    """SQLite's work for a page, in hundreds of instructions."""
    client, counted = Client(headers={"Cookie": person.cookies}), []
    client.get(path)
    connection.connection.set_progress_handler(lambda: counted.append(1), 100)
    try:
        assert client.get(path).content.count(b"<article") >= 25
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(counted)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="counts SQLite's instructions")
def test_the_table_does_no_more_work_for_a_longer_log(db):
    table = tables.played()
    people = [table.gm, table.player]
    short = [steps(person, table.path) for person in people]
    growth.repeat(table.uid, 30)
    assert Entry.objects.count() == 30 * tables.EVENING
    for person, before in zip(people, short, strict=True):
        assert steps(person, table.path) < before * 1.5
