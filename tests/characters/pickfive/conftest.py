import pytest

from tests.table import Table


@pytest.fixture
def pickfive(db):
    """A Pick Five campaign in which nobody has a character yet."""
    return Table("pickfive")
