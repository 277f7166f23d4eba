import pytest

from tests.factories import SeatFactory


@pytest.fixture
def cellar(table):
    """A side scene with Ann in it. Ben and Cat are outside."""
    table.cat = SeatFactory(campaign=table.campaign, name="Cat")
    return table.side_scene("The cellar", table.ann)
