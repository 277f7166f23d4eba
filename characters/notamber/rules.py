"""What a NotAmber character is made of, and when a sheet is legal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate
from math import ceil

from characters.files.lenient import word
from characters.problems import Problem
from rpgtools.text import counted

STARTING_STAT = 2
POINTS = 12
DESCRIPTORS = 3
FIRST_DESCRIPTOR = 3  # a PC's descriptors count down from here, an NPC's from its tier

TIERS = {
    0: "Objects",
    1: "The feeble",
    2: "Most people",
    3: "Heroes",
    4: "Demigods",
    5: "Dragons and gods",
}
USUAL_TIER = 2

# Not rules of the game: the sizes that a form or a file may have.
MAX_POINTS = 60
MAX_STAT = 99
MAX_DESCRIPTORS = 10
MAX_POWERS = 12
MAX_PHRASE = 80


class Stat(StrEnum):
    FIRE = "fire"
    AIR = "air"
    WATER = "water"
    EARTH = "earth"

    @property
    def suit(self) -> str:
        return {"fire": "♠", "air": "♦", "water": "♥", "earth": "♣"}[self]

    @property
    def label(self) -> str:
        return f"{self.capitalize()} {self.suit}"

    @property
    def covers(self) -> str:
        return {
            "fire": "Speed and agility",
            "air": "Intellect and perception",
            "water": "Presence and understanding",
            "earth": "Strength and toughness",
        }[self]


@dataclass(frozen=True)
class Options:
    """A campaign's choices. The defaults are the game as written."""

    points: int = POINTS
    cap: int | None = None
    bad_stuff: bool = False
    meeting_succeeds: bool = False
    roll_on_failure: bool = False


@dataclass(frozen=True)
class Sheet:
    stats: Mapping[Stat, int] = field(default_factory=dict)
    descriptors: tuple[str, ...] = ()
    bad_stuff: str = ""
    powers: tuple[str, ...] = ()
    tier: int | None = None  # only NPCs have one
    partly_written: bool = False  # an NPC has further descriptors, which the GM left unwritten

    @property
    def nameless(self) -> bool:
        """An NPC who is only a label and a tier."""
        return self.tier is not None and not self.descriptors

    @property
    def counts_by_tier(self) -> bool:
        """Until it is fleshed out, an NPC has its tier's full value, whatever is written."""
        return self.nameless or (self.tier is not None and self.partly_written)

    @property
    def fleshed_out(self) -> bool:
        return self.tier is not None and not self.counts_by_tier

    @property
    def all_descriptors(self) -> tuple[str, ...]:
        """Those that can apply to an action: Bad Stuff too, and a repeated one only once."""
        return tuple(dict.fromkeys(filter(None, (*self.descriptors, self.bad_stuff))))

    def stat(self, stat: Stat) -> int:
        return self.stats.get(stat, STARTING_STAT if self.tier is None else 0)

    @property
    def scores(self) -> list[tuple[Stat, int]]:
        """The stats worth showing: all of a PC's, and those that an NPC has."""
        return [(s, self.stat(s)) for s in Stat if self.tier is None or self.stat(s)]

    @property
    def spent(self) -> int:
        # A stat below the minimum is reported separately, and gives no points back.
        return sum(max(self.stat(stat) - STARTING_STAT, 0) for stat in Stat)

    @property
    def bonuses(self) -> tuple[int, ...]:
        """What the first descriptor that applies is worth, the second, and so on."""
        return countdown(FIRST_DESCRIPTOR if self.tier is None else self.tier)

    @property
    def descriptor_totals(self) -> tuple[int, ...]:
        """What one descriptor adds, what two add, and so on up to all that they have."""
        totals = tuple(accumulate(self.bonuses))
        whole = self.partly_written or not self.all_descriptors
        return totals if whole else totals[: len(self.all_descriptors)]

    @property
    def best(self) -> int:
        """Their number when their highest stat and every descriptor apply."""
        return max(map(self.stat, Stat)) + max(self.descriptor_totals, default=0)


def countdown(first: int) -> tuple[int, ...]:
    return tuple(range(first, 0, -1))


def tier_value(tier: int) -> int:
    """An NPC's number when every descriptor that it could have applies."""
    return sum(countdown(tier))


def tier_scale() -> list[tuple[int, str, int]]:
    return [(tier, who, tier_value(tier)) for tier, who in TIERS.items()]


def lowest_cap(points: int) -> int:
    """The lowest cap under which all the points can still be spent."""
    return STARTING_STAT + ceil(points / len(Stat))


def problems(sheet: Sheet, options: Options) -> list[Problem]:
    if sheet.tier is None:
        found = [*_stats(sheet, options), *_descriptors(sheet, options)]
    else:
        found = list(_npc(sheet, sheet.tier))
    return [*found, *_repeats(sheet)]


def _stats(sheet: Sheet, options: Options) -> Iterator[Problem]:
    for stat in Stat:
        value = sheet.stat(stat)
        if value < STARTING_STAT:
            yield Problem(
                "stats",
                f"{stat.label} is {value}, but every stat starts at {STARTING_STAT}; raise it.",
                stat.value,
            )
        elif options.cap is not None and value > options.cap:
            yield Problem(
                "stats",
                f"{stat.label} is {value}, but this campaign caps stats at {options.cap}; "
                f"lower it by {value - options.cap}.",
                stat.value,
            )
    left = options.points - sheet.spent
    if left > 0:
        yield Problem(
            "stats",
            f"{counted(left, 'point')} left: a finished sheet spends all {options.points}; "
            "raise a stat.",
        )
    elif left < 0:
        yield Problem(
            "stats",
            f"{counted(-left, 'point')} over the budget of {options.points}; lower a stat.",
        )


def _descriptors(sheet: Sheet, options: Options) -> Iterator[Problem]:
    missing = DESCRIPTORS - len(sheet.descriptors)
    if missing:
        fix = f"write {missing} more" if missing > 0 else f"remove {-missing}"
        yield Problem("descriptors", f"A character has exactly three descriptors; {fix}.")
    if sheet.bad_stuff and not options.bad_stuff:
        yield Problem(
            "descriptors",
            f"Bad Stuff is a campaign option, and it is off; remove “{sheet.bad_stuff}” "
            "or ask the GM to turn it on.",
            "bad_stuff",
        )


def _npc(sheet: Sheet, tier: int) -> Iterator[Problem]:
    if tier not in TIERS:
        yield Problem("tier", f"Tiers run from 0 to {max(TIERS)}, not {tier}; choose one.", "tier")
    elif (extra := len(sheet.descriptors) - tier) > 0:
        yield Problem(
            "descriptors",
            f"A tier {tier} NPC has at most {counted(tier, 'descriptor')}; remove {extra}"
            + (" or raise the tier." if tier < max(TIERS) else "."),
        )
    if sheet.bad_stuff:
        yield Problem(
            "descriptors",
            f"Only player characters take Bad Stuff; remove “{sheet.bad_stuff}”.",
            "bad_stuff",
        )
    for stat in Stat:
        if sheet.stat(stat) < 0:
            yield Problem("stats", f"{stat.label} cannot be below 0; raise it.", stat.value)


def _repeats(sheet: Sheet) -> Iterator[Problem]:
    fields = [(f"descriptor_{n}", text) for n, text in enumerate(sheet.descriptors, 1)]
    seen = set()
    for name, text in [*fields, ("bad_stuff", sheet.bad_stuff)]:
        if word(text) in seen:
            yield Problem(
                "descriptors",
                f"“{text}” is there twice, and descriptors must differ; reword one.",
                name,
            )
        seen.add(word(text))
