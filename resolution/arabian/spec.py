"""What is chosen in an Arabian Knights roll."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Final, Literal

from pydantic import Field

from characters.arabian.rules.moves import WOUND as WOUND
from characters.arabian.rules.sheet import Condition, Function
from resolution.arabian.rules.pool import LARGEST_CIRCUMSTANCE, Use
from resolution.contests.spec import Contestant, ContestSpec

UP_TO_THE_GM: Final = "up to the GM"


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
    attack: bool = False  # the GM's form starts each side from its usual attack or defence


class Keep(StrEnum):
    """What becomes of a defence after it has been rolled."""

    USUAL = "usual"
    ASK_FIRST = "ask"  # it is the usual one, but is not rolled unasked
    ONCE = "once"


@dataclass(frozen=True)
class Choices:
    function: Function | None = None  # in an opposed roll, in place of the common one
    specializations: tuple[str, ...] = ()
    gear: tuple[Use, ...] = ()
    advantages: tuple[str, ...] = ()
    circumstance: Annotated[int, Field(ge=-LARGEST_CIRCUMSTANCE, le=LARGEST_CIRCUMSTANCE)] = 0
    aim: Condition | Literal["wound"] | None = None  # None unless this is an attack
    faces: tuple[int, ...] = ()  # of real dice
    keep: Keep | None = None  # a player's defence; if they do not say, it becomes the usual one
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
    return len(spec.teams) > 1 and spec.terms.against is None


def attackers(spec: Spec) -> list[Side]:
    return [side for side in spec.sides if side.choices.aim] if is_opposed(spec) else []


def defenders(spec: Spec) -> list[Side]:
    return [side for side in spec.sides if not side.choices.aim] if attackers(spec) else []
