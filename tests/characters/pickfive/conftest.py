import pytest

from tests.table import Table


@pytest.fixture
def table(db):
    return Table("pickfive")
