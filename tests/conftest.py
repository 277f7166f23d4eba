import gc
import shutil

import pytest
from django.template import Template
from hypothesis import HealthCheck, settings

from tests.server import Server
from tests.visitor import Visitor

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As in rpgtools/asgi.py, or Python would keep looking over every module and test."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)


@pytest.fixture(scope="session", autouse=True)
def plain_templates(django_test_environment):
    """Django would copy each template's context for `response.context`, which no test reads."""
    Template._render = lambda template, context: template.nodelist.render(context)


@pytest.fixture
def table(db):
    """A campaign of the tiny test system: a GM, Ann who plays Ox, and Ben who plays Wren.

    The name means this in every test. A folder that needs another cast gives it another name.
    """
    from tests.factories import BrawnPCFactory
    from tests.table import Table

    table = Table("brawn")
    table.ox = BrawnPCFactory(seat=table.ann, name="Ox", brawn=4)
    table.wren = BrawnPCFactory(seat=table.ben, name="Wren", brawn=2)
    return table


@pytest.fixture
def discord(settings):
    """A stand-in for Discord, on loopback."""
    from tests.discord import StandIn

    with StandIn() as stand_in:
        settings.DISCORD_URL = stand_in.url
        yield stand_in


@pytest.fixture
def dice(monkeypatch):
    """Script the dice: `dice([6, 4], [2])` gives the next throws these faces, in order."""
    from resolution.dice import derive

    script = []
    fair = derive.faces_for
    monkeypatch.setattr(
        derive, "faces_for", lambda *a: tuple(script.pop(0)) if script else fair(*a)
    )
    return lambda *throws: script.extend(throws)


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
def quick_decoder(monkeypatch):
    """Pictures are decoded in this process, which saves starting one for each."""
    from rpgtools.campaigns.pictures import decoder, preparing

    monkeypatch.setattr(
        preparing, "_decode", lambda file, job: decoder.answer(file, decoder.Job(**job))
    )
