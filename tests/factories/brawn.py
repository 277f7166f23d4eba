"""The tests' tiny system, for whatever all systems share."""

from tests.factories.characters import NPCFactory, PCFactory


class BrawnPCFactory(PCFactory):
    seat__campaign__system = "brawn"
    brawn = 3


class BrawnNPCFactory(NPCFactory):
    campaign__system = "brawn"
    brawn = 3
