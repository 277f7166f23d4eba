"""What can go on a Top Five list."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from characters.files.lenient import tidy, word
from rpgtools import limits

LIST_LENGTH = 5
ADVANCED_SLOTS = (1, 2)
WEIGHTS = {1: 28, 2: 24, 3: 22, 4: 21, 5: 20}  # by slot
LABEL_LENGTH = limits.NAME


class PickKind(StrEnum):
    ATTRIBUTE = "attribute"
    POWER = "power"
    HOLDING = "holding"


@dataclass(frozen=True)
class Pick:
    kind: PickKind
    name: str  # for a Holding, its label

    def __str__(self) -> str:
        return self.name or "An unlabelled Holding"

    @cached_property
    def key(self) -> str:
        """Equal for two picks of the same thing: "Army" and "army" are one Holding."""
        return f"{self.kind}:{word(self.name)}"


def holding(label: str) -> Pick:
    return Pick(PickKind.HOLDING, tidy(label))


ATTRIBUTES = tuple(
    Pick(PickKind.ATTRIBUTE, name) for name in ("Psyche", "Strength", "Endurance", "Warfare")
)
POWERS = tuple(
    Pick(PickKind.POWER, name) for name in ("Pattern", "Logrus", "Trump", "Magic", "Shape Shifting")
)
SUGGESTED_HOLDINGS = tuple(
    holding(label)
    for label in (
        "Army",
        "Warband",
        "Arsenal",
        "Friends & Allies",
        "Personal Retreats",
        "Spies and Agents",
    )
)

_SHORT_FORMS = {
    "psy": "psyche",
    "str": "strength",
    "end": "endurance",
    "war": "warfare",
    "trumps": "trump",
    "shape shift": "shape shifting",
    "shapeshift": "shape shifting",
    "shapeshifting": "shape shifting",
    "friends and allies": "friends & allies",
    "spies & agents": "spies and agents",
}
_BY_NAME = {word(pick.name): pick for pick in (*ATTRIBUTES, *POWERS, *SUGGESTED_HOLDINGS)}
SPELLINGS = _BY_NAME | {short: _BY_NAME[name] for short, name in _SHORT_FORMS.items()}


def pick_named(text: str) -> Pick | None:
    """The Attribute, Power or suggested Holding that someone means, however they typed it."""
    return SPELLINGS.get(word(text.replace("-", " ")))


Kind = PickKind  # the name in release 0.1.0, which stays
