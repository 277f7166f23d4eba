"""The author's eight example characters."""

from dataclasses import dataclass

from .picks import SPELLINGS
from .sheet import Sheet


@dataclass(frozen=True)
class Example:
    name: str
    sheet: Sheet
    remark: str = ""


def _example(name: str, picks: str, remark: str = "") -> Example:
    return Example(name, Sheet(tuple(SPELLINGS[p] for p in picks.lower().split(", "))), remark)


_SCALED = "Brought down to a player character's level"

EXAMPLES = (
    _example("Corwin", "Warfare, Warfare, Endurance, Endurance, Pattern", _SCALED),
    _example("Benedict", "Warfare, Warfare, Warfare, Warfare, Pattern", _SCALED),
    _example("Bleys", "Psyche, Warfare, Warfare, Pattern, Magic", _SCALED),
    _example("Fiona", "Psyche, Pattern, Psyche, Psyche, Magic", _SCALED),
    _example(
        "Merlin", "Logrus, Pattern, Magic, Trump, Shape Shifting", "When the second series opens"
    ),
    _example("Luke", "Trump, Magic, Strength, Warfare, Pattern"),
    _example("Mandor", "Logrus, Magic, Psyche, Trump, Shape Shifting"),
    _example("Dalt", "Strength, Endurance, Warfare, Pattern, Warband"),
)
