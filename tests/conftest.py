import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def table(db):
    """A campaign of the tiny test system, with a GM and two players who have characters."""
    from tests.table import Table

    table = Table("brawn")
    table.ox = table.pc(table.ann, {"name": "Ox", "brawn": 4})
    table.wren = table.pc(table.ben, {"name": "Wren", "brawn": 2})
    return table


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
