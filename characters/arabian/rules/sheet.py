"""An Arabian Knights character as it stands today. Any value may be illegal: see `build`.

Specializations, Advantages, items and an item's properties are known by their names.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Protocol, TypeVar

from characters.files.lenient import word

NAME_LENGTH = 60
NOTE_LENGTH = 200

# Limits on size, which apply to illegal sheets too. They are far above real use.
MOST_OF_A_KIND = 30  # items, Advantages, or Specializations of one Function
MOST_PROPERTIES = 10
HIGHEST_RANK = 20
MOST_LEDGER_LINES = 1000
LARGEST_AMOUNT = 1000  # of experience, in one line of the ledger


class Labelled(StrEnum):
    @property
    def label(self) -> str:
        return self.value.capitalize()

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(each.value, each.label) for each in cls]


class Function(Labelled):
    COORDINATION = "coordination"
    CONSTITUTION = "constitution"
    INTERPERSONAL = "interpersonal"
    ACADEMICS = "academics"
    FIGHT = "fight"
    AWARENESS = "awareness"


class Condition(Labelled):
    TIRED = "tired"
    ANGRY = "angry"
    CONFUSED = "confused"
    PARALYZED = "paralyzed"
    SICK = "sick"
    BRUISED = "bruised"
    INJURED = "injured"
    DYING = "dying"


class AdvantageType(Labelled):
    PASSIVE = "passive"
    ACTIVE = "active"


class Scale(Labelled):
    MAJOR = "major"
    MINOR = "minor"


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


folded = lru_cache(maxsize=4096)(word)  # cached, as checking a cast repeats the same few names


def same(one: str, other: str) -> bool:
    return folded(one) == folded(other)


def named(things: Iterable[N], name: str) -> N | None:
    return next((thing for thing in things if same(thing.name, name)), None)


@dataclass(frozen=True)
class Specialization:
    name: str
    function: Function | None  # None for a Vocation Specialization, which suits any Function
    rank: int = 1
    approved: bool = False  # the GM allows it although the campaign's lists lack it


@dataclass(frozen=True)
class Advantage:
    name: str
    type: AdvantageType
    scale: Scale
    used: bool = False  # an Active one, spent in this scene

    @property
    def label(self) -> str:
        return f"{self.scale.label} {self.type.label}"

    @property
    def dice(self) -> int:
        """House rule: the text leaves the effect of an Advantage open."""
        return 2 if self.type is AdvantageType.ACTIVE else 1


@dataclass(frozen=True)
class Property:
    name: str
    rank: int = 1

    def __str__(self) -> str:
        return self.name if self.rank == 1 else f"{self.name} {self.rank}"


@dataclass(frozen=True)
class Item:
    name: str
    combat: bool
    link: str = ""  # the Specialization for its type, chosen and never guessed from the name
    properties: tuple[Property, ...] = ()
    given: bool = False  # from the GM in play, so it costs no points

    @property
    def cost(self) -> int:
        return sum(each.rank for each in self.properties)

    def __str__(self) -> str:
        listed = ", ".join(map(str, self.properties))
        return f"{self.name} ({listed})" if listed else self.name


@dataclass(frozen=True)
class Pools:
    """House rule: all the numbers that a quick NPC has."""

    job: int
    otherwise: int


@dataclass(frozen=True)
class Vocation:
    name: str
    perk: str = ""
    specializations: tuple[str, ...] = ()
    starts_with: int = 2  # how many of its Specializations a new character takes
    combat_points: int = 0
    non_combat_points: int = 0
    free_points: int = 0
    extra_major: int = 0  # Advantages beyond everyone's two
    extra_minor: int = 0


class PurchaseKind(Labelled):
    FUNCTION = "function"
    SPECIALIZATION = "specialization"
    VOCATION = "vocation"  # a Vocation Specialization
    ADVANTAGE = "advantage"
    GEAR = "gear"  # one equipment point, spent on one rank of a property


@dataclass(frozen=True)
class Purchase:
    """One rank more of something, or something new. Each kind uses only the fields it needs."""

    kind: PurchaseKind
    name: str = ""  # the Specialization, Advantage or property
    function: Function | None = None
    type: AdvantageType | None = None
    scale: Scale | None = None
    item: str = ""
    combat: bool = False
    link: str = ""


@dataclass(frozen=True)
class LedgerLine:
    amount: int  # experience gained, or (negative) spent
    note: str = ""
    purchase: Purchase | None = None
    undone: bool = False  # refunded, so it counts for nothing
    lost: bool = False  # paid for, but the GM has since taken the item

    @property
    def in_effect(self) -> bool:
        return not (self.undone or self.lost)


@dataclass(frozen=True)
class Sheet:
    functions: Mapping[Function, int] = field(default_factory=dict)  # a draft may lack some
    specializations: tuple[Specialization, ...] = ()
    vocation: str = ""
    advantages: tuple[Advantage, ...] = ()
    gear: tuple[Item, ...] = ()
    conditions: frozenset[Condition] = frozenset()
    pools: Pools | None = None  # set for a quick NPC, who needs nothing above but conditions
    ledger: tuple[LedgerLine, ...] = ()
    kept_vocation: Vocation | None = None  # its terms before the GM changed or removed it

    def rank(self, function: Function) -> int:
        return self.functions.get(function, 0)

    def specializations_of(self, function: Function | None) -> tuple[Specialization, ...]:
        return tuple(each for each in self.specializations if each.function is function)

    @property
    def vocation_specializations(self) -> tuple[Specialization, ...]:
        return self.specializations_of(None)

    def specialization(self, name: str) -> Specialization | None:
        return named(self.specializations, name)

    def advantage(self, name: str) -> Advantage | None:
        return named(self.advantages, name)

    def item(self, name: str) -> Item | None:
        return named(self.gear, name)

    def trained_with(self, item: Item) -> bool:
        """Ruling: an unlinked item counts as untrained."""
        return bool(item.link) and self.specialization(item.link) is not None

    @property
    def experience(self) -> int:
        """What is left to spend."""
        return sum(line.amount for line in self.ledger if not line.undone)


Kind = PurchaseKind  # the name in release 0.1.0, which stays
