import pytest

from characters.notamber.models import Settings
from tests.factories import NotAmberPCFactory
from tests.table import Table

TAMSIN = {
    "name": "Tamsin",
    "stats": {"fire": 7, "air": 3, "water": 5, "earth": 5},
    "descriptors": ["Cat burglar", "Raised at court", "Quiet"],
    "bad_stuff": "Cursed",
    "powers": ["Shadow walk"],
}
ODO = {
    "name": "Odo",
    "stats": {"fire": 2, "air": 2, "water": 7, "earth": 9},
    "descriptors": ["Innkeeper", "Built like a door", "Honest face"],
}


class Castle(Table):
    """Ann plays the burglar Tamsin and Ben the innkeeper Odo. Bad Stuff is on."""

    def __init__(self):
        super().__init__("notamber")
        self.set(bad_stuff=True)
        self.tamsin = NotAmberPCFactory(seat=self.ann, **TAMSIN)
        self.odo = NotAmberPCFactory(seat=self.ben, **ODO)

    def set(self, **options):
        Settings.objects.filter(campaign=self.campaign).update(**options)

    def attempt(self, approach, terms=None, **more):
        """Tamsin against a difficulty, as the GM enters it."""
        return self.contest(self.gm, [self.tamsin], terms, {self.tamsin: approach}, **more)


@pytest.fixture
def castle(db):
    return Castle()
