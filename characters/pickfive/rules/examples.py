"""The author's eight example characters."""

from dataclasses import dataclass

from .picks import SPELLINGS
from .sheet import Sheet


@dataclass(frozen=True)
class Example:
    name: str
    sheet: Sheet
    concept: str  # ours, to tell them apart at a glance


def _example(name: str, picks: str, concept: str) -> Example:
    return Example(name, Sheet(tuple(SPELLINGS[p] for p in picks.lower().split(", "))), concept)


EXAMPLES = (
    _example("Corwin", "WAR, WAR, END, END, Pattern", "A swordsman who outlasts everyone"),
    _example("Benedict", "WAR, WAR, WAR, WAR, Pattern", "A general, and little else"),
    _example("Bleys", "PSY, WAR, WAR, Pattern, Magic", "A strong mind behind a quick blade"),
    _example("Fiona", "PSY, Pattern, PSY, PSY, Magic", "A sorceress of overpowering will"),
    _example("Merlin", "Logrus, Pattern, Magic, Trump, Shape Shift", "An heir to every Power"),
    _example("Luke", "Trump, Magic, STR, WAR, Pattern", "A Trump artist who can also brawl"),
    _example("Mandor", "Logrus, Magic, PSY, Trump, Shape Shift", "A courtly master of Chaos"),
    _example("Dalt", "STR, END, WAR, Pattern, Warband", "A giant with mercenaries at his back"),
)
