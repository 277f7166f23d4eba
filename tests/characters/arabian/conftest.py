import pytest

from tests.characters.arabian.campaign import Campaign


@pytest.fixture
def game(db):
    return Campaign()
