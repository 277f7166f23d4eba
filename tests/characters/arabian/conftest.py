import pytest

from tests.characters.arabian.campaign import Game


@pytest.fixture
def game(db):
    return Game()
