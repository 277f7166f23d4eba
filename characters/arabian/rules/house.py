"""House rules: the lists and settings that the text mentions and never gives. Not playtested.

Each campaign starts with a copy and its GM may change it. A character with no campaign uses these.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from characters.arabian.rules.sheet import (
    Function,
    Item,
    Pools,
    Property,
    Vocation,
    folded,
    named,
)

TIERS = (1, 2, 3, 4)
MOST_ITEMS_PER_ROLL = 5
LARGEST_NPC_POOL = 30
SUGGESTED_AWARD = 3  # experience for one game session

NPC_GRADES = {
    "extra": Pools(3, 2),
    "professional": Pools(5, 3),
    "elite": Pools(7, 4),
    "legend": Pools(10, 6),
}


def grade_of(pools: Pools) -> str:
    return next((grade for grade, usual in NPC_GRADES.items() if usual == pools), "")


@dataclass(frozen=True)
class Settings:
    tier: int = 1
    exploding: bool = True
    tactics: bool = True
    penalties_on_recovery: bool = True
    items_per_roll: int = 1
    attacks_need_gm: bool = False


@dataclass(frozen=True)
class Target:
    name: str
    successes: int  # at the first tier

    def at(self, tier: int) -> int:
        return self.successes + tier - 1


@dataclass(frozen=True)
class Costs:
    """In experience. Those that end in `per_rank` are multiplied by the new rank."""

    new_specialization: int = 2
    specialization_per_rank: int = 2
    vocation_per_rank: int = 3
    function_per_rank: int = 5
    minor_advantage: int = 4
    major_advantage: int = 8
    equipment_point: int = 1


@dataclass(frozen=True)
class Rename:
    """The GM gave a Specialization or a Vocation another name."""

    old: str
    new: str
    of_vocation: bool = False
    only_for: str = ""  # a Vocation, if another still lists a Specialization by the old name
    made: datetime | None = None


@dataclass(frozen=True)
class Lists:
    specializations: Mapping[Function, tuple[str, ...]]
    vocations: tuple[Vocation, ...]
    gear: tuple[Item, ...]
    targets: tuple[Target, ...]
    costs: Costs = Costs()
    renames: tuple[Rename, ...] = ()  # oldest first

    def vocation(self, name: str) -> Vocation | None:
        return named(self.vocations, name)

    def function_of(self, name: str) -> Function | None:
        """The Function whose list has this Specialization."""
        return self._functions.get(folded(name))

    def vocation_of(self, name: str) -> Vocation | None:
        """A Vocation whose list has this Specialization."""
        return self._vocations.get(folded(name))

    def spelling(self, name: str) -> str:
        """A Specialization's name as the lists write it."""
        return self._spellings.get(folded(name), name)

    def renames_since(self, moment: datetime) -> list[Rename]:
        return [each for each in self.renames if each.made and each.made > moment]

    def has(self, name: str) -> bool:
        return folded(name) in self._spellings

    @property
    def all_specializations(self) -> tuple[str, ...]:
        return tuple(self._spellings.values())

    @cached_property
    def _functions(self) -> dict[str, Function]:
        return {folded(name): f for f, names in self.specializations.items() for name in names}

    @cached_property
    def _vocations(self) -> dict[str, Vocation]:
        return {folded(name): v for v in self.vocations for name in v.specializations}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        groups = [*self.specializations.values(), *(v.specializations for v in self.vocations)]
        return {folded(name): name for group in groups for name in group}


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


def _item(name: str, properties: str, link: str, *, combat: bool) -> Item:
    return Item(name, combat, link, tuple(map(Property, _names(properties))))


TARGETS = (Target("Easy", 1), Target("Standard", 2), Target("Hard", 3), Target("Heroic", 5))

SPECIALIZATIONS = {
    Function.COORDINATION: _names("Stealth, Acrobatics, Climbing, Riding, Sleight of Hand, Locks"),
    Function.CONSTITUTION: _names(
        "Stamina, Willpower, Strength, Immune System, Recover, Desert Survival"
    ),
    Function.INTERPERSONAL: _names(
        "Persuasion, Deception, Intimidation, Haggling, Etiquette, Performance"
    ),
    Function.ACADEMICS: _names("Medicine, History, Theology, Languages, Alchemy, Law"),
    Function.FIGHT: _names("Knives, Swords, Spears, Bows, Brawling, Parry"),
    Function.AWARENESS: _names("Cognizance, Search, Insight, Tracking, Streetwise, Danger Sense"),
}

# The only Specializations that are the author's own.
NAMED_IN_THE_TEXT = frozenset(
    _names("Stamina, Willpower, Strength, Immune System, Recover, Knives, Cognizance, Forgery")
)

VOCATIONS = (
    Vocation(
        "Assassin",
        "Needs no roll to pocket something small in a crowd.",
        _names("Forgery, Poisons, Disguise, Infiltration, Ambush"),
        combat_points=2,
        non_combat_points=1,
        free_points=2,
    ),
    Vocation(
        "Bouncer",
        "A familiar face at every tavern door.",
        _names("Crowd Control, Sizing Up, Underworld, Bodyguard, Carousing"),
        combat_points=3,
        free_points=2,
    ),
    Vocation(
        "Prophet",
        "Received with respect by some of the noble Houses.",
        _names("Omens, Scripture, Oratory, Court Intrigue, Dreams"),
        non_combat_points=3,
        free_points=2,
    ),
    Vocation(
        "Kennel Master",
        "Animals take to you, and so do the people who keep them.",
        _names("Hounds, The Hunt, Beast Lore, Snares, Pack Tactics"),
        combat_points=1,
        non_combat_points=2,
        free_points=2,
    ),
)

GEAR = (
    _item("Knife", "Concealed, Poisoned", "Knives", combat=True),
    _item("Scimitar", "Balanced, Keen", "Swords", combat=True),
    _item("Bow", "Long Range, Silent", "Bows", combat=True),
    _item("Spear", "Reach", "Spears", combat=True),
    _item("Shield", "Sturdy", "Parry", combat=True),
    _item("Physician's Kit", "Salves, Bandages", "Medicine", combat=False),
    _item("Lockpicks", "Fine", "Locks", combat=False),
    _item("Court Robes", "Impressive", "Etiquette", combat=False),
)

HOUSE = Lists(SPECIALIZATIONS, VOCATIONS, GEAR, TARGETS)
