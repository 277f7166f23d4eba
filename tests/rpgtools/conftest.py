import shutil

import pytest
from django.core.cache import caches

from tests.server import Server
from tests.visitor import Visitor


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    """A server that was started once, on no configuration, and stopped."""
    with Server(tmp_path_factory.mktemp("first") / "data") as server:
        assert Visitor(server.port).get("/healthz").status == 200
    return server


@pytest.fixture(scope="session")
def copy_of_first_start(first_start, tmp_path_factory):
    """Migrating and collecting static files take a while, so the others start from copies."""
    return lambda: shutil.copytree(first_start.data_dir, tmp_path_factory.mktemp("site") / "data")


@pytest.fixture
def site(copy_of_first_start):
    """Makes servers, not yet started, that share one data folder."""
    folder = copy_of_first_start()
    return lambda *options, **env: Server(folder, *options, **env)


@pytest.fixture
def throttled(settings):
    """The real limits, which the other tests raise."""
    settings.THROTTLE_SCALE = 1
    caches["throttles"].clear()
