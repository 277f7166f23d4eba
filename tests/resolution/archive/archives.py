"""Campaigns into archives and back, for tests."""

import gzip
import io
import json

from resolution.archive import writer
from resolution.archive.importing import Import
from resolution.archive.upgrades import current_version
from rpgtools.campaigns import games
from tests.resolution.archive.freeze import KEPT

SYSTEMS = [game.key for game in games.all_games()]


def exported(campaign):
    return b"".join(writer.export(campaign))


def as_file(archive):
    return io.BytesIO(archive if isinstance(archive, bytes) else json.dumps(archive).encode())


def imported(archive):
    """The new campaign's GM seat."""
    return Import(as_file(archive)).save()


def kept(system):
    """A played-in campaign's archive, which is quicker to import than to play."""
    return gzip.decompress((KEPT / f"version-{current_version()}/{system}.json.gz").read_bytes())
