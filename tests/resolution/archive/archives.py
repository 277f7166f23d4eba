"""Campaigns into archives and back, for tests."""

import io
import json

from resolution.archive import writing
from resolution.archive.importing import Import
from rpgtools.campaigns import games
from tests.markup import Page
from tests.table import client_for

SYSTEMS = [game.key for game in games.all_games()]


def exported(campaign):
    return b"".join(writing.export(campaign))


def as_file(archive):
    return io.BytesIO(archive if isinstance(archive, bytes) else json.dumps(archive).encode())


def imported(archive):
    """The new campaign's GM seat."""
    return Import(as_file(archive)).save()


def browse(seat):
    """Open one address of each shape that links lead to from the table. A crash is raised."""
    client, table = client_for(seat), seat.campaign.get_absolute_url()
    waiting, shapes = [table], set()
    while waiting:
        url = waiting.pop()
        path = url.partition("?")[0]
        shape = tuple(len(part) == 16 or part.isdigit() or part for part in path.split("/"))
        if shape in shapes or not url.startswith((table, "/sheet/")):
            continue
        shapes.add(shape)
        response = client.get(url)
        assert response.status_code < 400, url
        page = Page(response)
        waiting += page.links + page.fragments
    return len(shapes)
