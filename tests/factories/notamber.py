import factory

from characters.notamber import files, rules
from tests.factories.characters import NPCFactory, PCFactory


class NotAmberPCFactory(PCFactory):
    """Takes `stats`, `descriptors`, `bad_stuff` and `powers`."""

    seat__campaign__system = "notamber"
    _write = staticmethod(files.write)


class NotAmberNPCFactory(NPCFactory):
    """As strong as most people. Give a `tier` from 0 to 5, or a trait that is named after one."""

    class Params:
        feeble = factory.Trait(tier=1)
        hero = factory.Trait(tier=3)
        demigod = factory.Trait(tier=4)
        dragon = factory.Trait(tier=5)

    campaign__system = "notamber"
    example = None
    tier = rules.USUAL_TIER
    _write = staticmethod(files.write)
