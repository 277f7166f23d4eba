"""NotAmber contests: the higher number wins, and dice only say how a success unfolds."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, repeat

from characters.notamber.rules import Options, Sheet, Stat
from rpgtools.text import isolated, with_minus

DEFAULT_DIFFICULTY = 3
DIFFICULTIES = {3: "Ordinary", 5: "Hard", 9: "Best in the world"}

FUDGE = {1: -1, 2: 0, 3: +1}  # a Fudge die is rolled as a three-sided one
TWIST_DICE = 2
TWISTS = {
    +2: "major opportunity",
    +1: "minor opportunity",
    0: "as expected",
    -1: "minor complication",
    -2: "major complication",
}


@dataclass(frozen=True)
class Term:
    label: str
    value: int
    note: str = ""


@dataclass(frozen=True)
class Number:
    """A character's number or a difficulty, with where each point came from."""

    terms: tuple[Term, ...] = ()
    stops_at_zero: bool = False

    @property
    def _sum(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def total(self) -> int:
        return max(self._sum, 0) if self.stops_at_zero else self._sum

    @property
    def working(self) -> str:
        if not self.terms:
            return "Nothing applies = 0"
        result = with_minus(self._sum) + (", which counts as 0" if self._sum < self.total else "")
        if len(self.terms) == 1 and not self.terms[0].note:
            return f"{isolated(self.terms[0].label)} = {result}"
        words = " ".join(
            f"{'−' if term.value < 0 else '+'} {isolated(term.label)} {abs(term.value)}"
            + (f" ({term.note})" if term.note else "")
            for term in self.terms
        )
        return f"{words.removeprefix('+ ')} = {result}"


@dataclass(frozen=True)
class Approach:
    """What a character brings to one action. Anything not on their sheet is ignored."""

    stats: tuple[Stat, ...] = ()  # those that apply together
    descriptors: tuple[str, ...] = ()  # Bad Stuff among them, if it is used
    powers: tuple[str, ...] = ()
    applying: int | None = None  # how many apply, for an NPC who counts by tier; None is all
    adjustments: tuple[Term, ...] = ()  # the GM's, for narration and tactics
    easings: tuple[Term, ...] = ()  # their tools, time and help, which lower an opponent's number


def number(sheet: Sheet, approach: Approach) -> Number:
    terms = [*_stat(sheet, approach), *_descriptors(sheet, approach), *approach.adjustments]
    return Number(tuple(terms))


def nothing_applies(sheet: Sheet, approach: Approach) -> bool:
    return not (_stat(sheet, approach) or _descriptors(sheet, approach))


def _stat(sheet: Sheet, approach: Approach) -> list[Term]:
    stats = sorted((stat for stat in Stat if stat in approach.stats), key=sheet.stat)
    if not stats:
        return []
    lowest, *others = stats
    note = f"lowest, with {' and '.join(stat.label for stat in others)}" if others else ""
    return [Term(lowest.label, sheet.stat(lowest), note)]


def _descriptors(sheet: Sheet, approach: Approach) -> list[Term]:
    if sheet.counts_by_tier:
        bonuses = sheet.bonuses[: approach.applying]
        whole = bonuses == sheet.bonuses
        how = "at their job" if whole else f"with {len(bonuses)} of {sheet.tier} applying"
        return [Term(f"Tier {sheet.tier} {how}", sum(bonuses))]
    used = [text for text in sheet.all_descriptors if text in approach.descriptors]
    return [
        Term(text, bonus, "" if bonus else f"only {len(sheet.bonuses)} count")
        for text, bonus in zip(used, chain(sheet.bonuses, repeat(0)), strict=False)
    ]


def difficulty(base: int = DEFAULT_DIFFICULTY, easings: Sequence[Term] = ()) -> Number:
    """What eases a task is taken off its difficulty, so the character's number is untouched."""
    return Number((Term("Difficulty", base), *_taken_off(easings)))


def to_beat(opposition: Number, easings: Sequence[Term] = ()) -> Number:
    """Ruling: tools, time and help lower an opponent's number too, and no number is below 0."""
    return Number((*opposition.terms, *_taken_off(easings)), stops_at_zero=True)


def _taken_off(easings: Sequence[Term]) -> list[Term]:
    return [Term(easing.label, -abs(easing.value)) for easing in easings]


class Comparison(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    EVEN = "even"


def against_each_other(numbers: Sequence[Number]) -> list[Comparison]:
    totals = [number.total for number in numbers]
    highest = max(totals)
    top = Comparison.SUCCESS if totals.count(highest) == 1 else Comparison.EVEN
    return [top if total == highest else Comparison.FAILURE for total in totals]


def standing_for(allies: Sequence[Number]) -> Number:
    """House rule: a side's highest number stands for it. The GM weighs the others as help."""
    return max(allies, key=lambda number: number.total)


def places(numbers: Sequence[Number]) -> list[int]:
    """From 1. Equal numbers share a place."""
    order = sorted({number.total for number in numbers}, reverse=True)
    return [order.index(number.total) + 1 for number in numbers]


def against_difficulty(ours: Number, target: Number, options: Options) -> Comparison:
    if ours.total == target.total and options.meeting_succeeds:
        return Comparison.SUCCESS
    return against_each_other([ours, target])[0]


def bad_stuff_used(sheet: Sheet, approach: Approach) -> str:
    return sheet.bad_stuff if sheet.bad_stuff in approach.descriptors else ""


def may_roll(outcome: Comparison, options: Options, *, bad_stuff: bool = False) -> bool:
    """Whether the GM may call the twist roll."""
    return outcome is Comparison.SUCCESS or options.roll_on_failure or bad_stuff


@dataclass(frozen=True)
class Twist:
    """How things unfold. It knows nothing of the outcome, and so cannot change it."""

    dice: tuple[int, ...]
    likely_cause: str = ""

    @property
    def total(self) -> int:
        return sum(self.dice)

    @property
    def name(self) -> str:
        return TWISTS[self.total]


def twist(faces: Sequence[int], bad_stuff: str = "") -> Twist:
    if len(faces) != TWIST_DICE or not set(faces) <= set(FUDGE):
        raise ValueError("A twist roll is two Fudge dice, each minus, blank or plus.")
    dice = tuple(FUDGE[face] for face in faces)
    return Twist(dice, bad_stuff if sum(dice) < 0 else "")


def twist_ninths(total: int) -> int:
    """In how many of the nine ways that two Fudge dice fall they make this total."""
    return sum(a + b == total for a in FUDGE.values() for b in FUDGE.values())


Outcome = Comparison  # the name in release 0.1.0, which stays
