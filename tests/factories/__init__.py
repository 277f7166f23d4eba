"""How tests make people, campaigns, seats and characters. Name only what matters to the test.

Each factory calls the product's own services, so what it makes is what a user would get.
"""

from tests.factories.arabian import ArabianNPCFactory, ArabianPCFactory
from tests.factories.brawn import BrawnNPCFactory, BrawnPCFactory
from tests.factories.campaigns import CampaignFactory, gm_of
from tests.factories.characters import LoneCharacterFactory, NPCFactory, PCFactory
from tests.factories.notamber import NotAmberNPCFactory, NotAmberPCFactory
from tests.factories.people import PASSWORD, UserFactory
from tests.factories.pickfive import PickFiveNPCFactory, PickFivePCFactory
from tests.factories.seats import SeatFactory

__all__ = [
    "PASSWORD",
    "ArabianNPCFactory",
    "ArabianPCFactory",
    "BrawnNPCFactory",
    "BrawnPCFactory",
    "CampaignFactory",
    "LoneCharacterFactory",
    "NPCFactory",
    "NotAmberNPCFactory",
    "NotAmberPCFactory",
    "PCFactory",
    "PickFiveNPCFactory",
    "PickFivePCFactory",
    "SeatFactory",
    "UserFactory",
    "gm_of",
]
