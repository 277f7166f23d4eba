from dataclasses import asdict

import factory

from characters.arabian.rules import files
from characters.arabian.rules.house import NPC_GRADES
from tests.factories.characters import NPCFactory, PCFactory


class ArabianPCFactory(PCFactory):
    """The ready-made assassin, unless given another `example` or a `sheet`."""

    seat__campaign__system = "arabian"
    _write = staticmethod(files.write)


class ArabianNPCFactory(NPCFactory):
    """A professional, with pools of 5 and 3. Choose another grade by its trait, or give `pools`.

    An NPC who is given an `example` or a `sheet` has that in place of pools.
    """

    class Params:
        grade = "professional"
        extra = factory.Trait(grade="extra")
        elite = factory.Trait(grade="elite")
        legend = factory.Trait(grade="legend")

    campaign__system = "arabian"
    example = None
    _write = staticmethod(files.write)

    @factory.lazy_attribute
    def pools(npc):
        has_a_full_sheet = npc.example is not None or npc.sheet is not None
        return None if has_a_full_sheet else asdict(NPC_GRADES[npc.grade])
