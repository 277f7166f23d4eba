import factory

from characters.pickfive.rules import files
from tests.factories.characters import NPCFactory, PCFactory


class PickFivePCFactory(PCFactory):
    """Takes `picks` and `possessions`, or an `example` such as "Corwin"."""

    seat__campaign__system = "pickfive"
    _write = staticmethod(files.write)


class PickFiveNPCFactory(NPCFactory):
    """A peer with no picks, or else `mortal=True` or `elder=True`."""

    class Params:
        mortal = factory.Trait(scale="mortal")
        elder = factory.Trait(scale="elder")

    campaign__system = "pickfive"
    example = None
    scale = "peer"
    _write = staticmethod(files.write)
