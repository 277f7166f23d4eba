"""What is chosen in an Arabian Knights roll."""

from dataclasses import dataclass
from typing import Annotated, Final, Literal

from pydantic import Field

from characters.arabian.rules.sheet import Condition, Function
from resolution.arabian.rules.pool import LARGEST_CIRCUMSTANCE, Use
from resolution.contests.spec import Contestant, ContestSpec

UP_TO_THE_GM: Final = "up to the GM"
WOUND: Final = "wound"


@dataclass(frozen=True)
class Target:
    """Its number is fixed when it is chosen, whatever later happens to the campaign's list."""

    successes: Annotated[int, Field(ge=0)]
    name: str = ""  # if it came from that list

    def __str__(self) -> str:
        return f"{self.name} {self.successes}" if self.name else f"a target of {self.successes}"


@dataclass(frozen=True)
class Shed:
    """Three successes clear a condition: the roller's own or, by treatment, an ally's."""

    condition: Condition
    patient: str = ""  # the ally's id as players know it


@dataclass(frozen=True)
class Terms:
    function: Function | None = None
    # Several contestants with nothing to roll against roll against each other.
    against: Target | Shed | Literal["up to the GM"] | None = None
    secret: bool = False  # the target is kept from the players


@dataclass(frozen=True)
class Choices:
    function: Function | None = None  # in an opposed roll, in place of the common one
    specializations: tuple[str, ...] = ()
    gear: tuple[Use, ...] = ()
    advantages: tuple[str, ...] = ()
    circumstance: Annotated[int, Field(ge=-LARGEST_CIRCUMSTANCE, le=LARGEST_CIRCUMSTANCE)] = 0
    aim: Condition | Literal["wound"] | None = None  # None unless this is an attack
    faces: tuple[int, ...] = ()  # of real dice
    # These three are the GM's.
    at_job: bool | None = None  # which of a quick NPC's pools; usually their job's
    openly: bool = False  # players see an NPC's pool and dice
    items_allowed: int = 0  # if more than the campaign's setting

    @property
    def intent(self) -> str:
        if isinstance(self.aim, Condition):
            return f"attacks, aiming for {self.aim.label}"
        return "attacks, to wound" if self.aim else ""


Spec = ContestSpec[Terms, Choices]
Side = Contestant[Choices]


def is_opposed(spec: Spec) -> bool:
    return len(spec.sides) > 1 and spec.terms.against is None
