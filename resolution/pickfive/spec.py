"""What is chosen in a Pick Five contest."""

from dataclasses import dataclass, replace

from characters.pickfive.rules import Pick
from resolution.contests.spec import Contestant, ContestSpec
from rpgtools.campaigns.models import Outcome


@dataclass(frozen=True)
class Terms:
    ground: tuple[Pick, ...] = ()  # their slots are pooled
    result: Outcome | None = None  # with no opponent, the GM says how it goes
    without_scale: bool = False  # the GM leaves that house rule out of this contest

    @property
    def words(self) -> str:
        return " + ".join(pick.name for pick in self.ground)


@dataclass(frozen=True)
class Choices:
    ground: tuple[Pick, ...] = ()  # in place of the common ground


Spec = ContestSpec[Terms, Choices]
Side = Contestant[Choices]


def on_other_ground(spec: Spec, ground: tuple[Pick, ...]) -> Spec:
    """The same contestants, all on this ground."""
    sides = tuple(Side(side.character, Choices(), side.team) for side in spec.sides)
    return replace(spec, sides=sides, terms=Terms(ground))
