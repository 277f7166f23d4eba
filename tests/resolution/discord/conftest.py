import pytest


@pytest.fixture
def channels(table, discord):
    """The table's, Ann's and Ben's."""
    return [discord.connect(table, seat) for seat in (None, table.ann, table.ben)]
