"""Telling apart those who share a name: the second Sentry is "Sentry (2)". Pure.

A number that players read must give nothing away, so it counts only the names that they know.
A true name that they don't know takes whichever number is left, and gives it up when needed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from rpgtools import limits
from rpgtools.text import isolated, shorten

UNNAMED = "Unnamed"
UNSEEN = "Someone unseen"
NO_NUMBER = 0  # until `give_numbers` has found one
COLUMNS = ("name", "alias", "hidden", "name_number", "alias_number")


@dataclass
class Names:
    """The `COLUMNS` of one character."""

    name: str
    alias: str
    hidden: bool
    name_number: int = NO_NUMBER
    alias_number: int = NO_NUMBER

    @property
    def known_by_name(self) -> bool:
        return not (self.hidden or self.alias)

    @property
    def known_by_alias(self) -> bool:
        return bool(self.alias) and not self.hidden

    def changed_to(self, name: str, alias: str, hidden: bool) -> "Names":
        """A name keeps its number unless it is new, or new to the players."""
        now = Names(name, alias, hidden)
        if name == self.name and (self.known_by_name or not now.known_by_name):
            now.name_number = self.name_number
        if alias == self.alias and self.known_by_alias:
            now.alias_number = self.alias_number
        return now


def label(name: str, number: int = 1) -> str:
    """The name as it is shown, ready to stand in a sentence. It fits wherever a name does."""
    name, suffix = name or UNNAMED, f" ({number})" if number > 1 else ""
    room = limits.NAME - len(suffix) - max(0, len(isolated(name)) - len(name))
    return isolated(shorten(name, room)) + suffix


def told_apart(labels: Iterable[str]) -> list[str]:
    """Numbers any repeats within one contest, which is all that links the unseen to a number."""
    seen: Counter[str] = Counter()
    apart = []
    for each in labels:
        seen[each] += 1
        apart.append(each if seen[each] == 1 else label(each, seen[each]))
    return apart


def give_numbers(cast: Sequence[Names]) -> None:
    """Change as few numbers as will leave no two alike, for the players or for the GM."""
    _number([(each, "alias" if each.alias else "name") for each in cast if not each.hidden], set())
    taken = {label(each.name, each.name_number).casefold() for each in cast if each.known_by_name}
    _number([(each, "name") for each in cast if not each.known_by_name], taken)
    for each in cast:
        each.alias_number = each.alias_number if each.known_by_alias else 1


def spare_numbers(wanted: Sequence[tuple[str, int]], taken: Iterable[str]) -> list[int]:
    """Numbers for the names that one player knows in private, beside the labels that all know."""
    names = [Names(name, "", True, number) for name, number in wanted]
    _number([(each, "name") for each in names], {shown.casefold() for shown in taken})
    return [each.name_number for each in names]


def _number(names: Sequence[tuple[Names, str]], taken: set[str]) -> None:
    def claim(name: str, number: int) -> bool:
        shown = label(name, number).casefold()
        free = shown not in taken
        taken.add(shown)
        return free

    waiting = []
    for each, column in names:
        number = getattr(each, f"{column}_number")
        if number == NO_NUMBER or not claim(getattr(each, column), number):
            waiting.append((each, column))
    untried: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    for each, column in waiting:
        name = getattr(each, column)
        setattr(each, f"{column}_number", next(n for n in untried[name] if claim(name, n)))
