"""A roll or a verdict in two or three lines, from the parts that its reader may see."""

import re
from dataclasses import dataclass
from functools import cached_property

from resolution.contests.rulings import RULING
from resolution.contests.standing import BY_RULING
from resolution.entries import tones
from rpgtools.campaigns.models import Outcome
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.campaigns.words import ShownPart

SCORE = re.compile(r", (\d+(?: to \d+)+)$")  # highest first
# Release 0.1.0 kept the first name only as the start of a headline.
AFTER_A_NAME = re.compile(r": |, | (?:against|and|attacks|fights|treats|tries|recovers) ")
# After a first name: the rest of their side.
ALLIES = r"(?:(?:, .+?)? and .+?(?= against | attacks |:|$))?"
AIMS, TACTICS = "Aims for ", " Tactics"
YOURS: dict[str, str] = {Outcome.WIN: "You win", Outcome.LOSS: "You lose"}
THEIRS: dict[str, str] = {Outcome.WIN: "Wins", Outcome.LOSS: "Loses"}
# A foe's miss is good news, and "Loses" in green would not say so.
BLOWS: dict[str, str] = {Outcome.WIN: "Hits", Outcome.LOSS: "Misses"}


@dataclass(frozen=True)
class Result:
    said: str
    tone: str


@dataclass(frozen=True)
class Row:
    """A line of dice: one side's, or those of two who are against each other."""

    parts: list[ShownPart]
    who: str = ""
    result: Result | None = None

    @cached_property
    def folded(self) -> list[str]:
        """Badges that go with the working, since the dice tell them."""
        return [each for part in self.parts for each in part["badges"] if each.endswith(TACTICS)]

    @cached_property
    def aims(self) -> list[str]:
        """Badges for the end of the line: before "against", they would read as one phrase."""
        return [each for part in self.parts for each in part["badges"] if each.startswith(AIMS)]


class Card:
    by_ruling = BY_RULING

    def __init__(self, entry: VisibleEntry) -> None:
        self.entry, self.parts = entry, entry.parts
        self.head = entry.parts[0]
        self.verdicts = [part for part in self.parts if part["verdict"]]
        self.sides = [part for part in self.parts if part["outcome"]]
        self.opposed = any(_of_all_sides(part) for part in self.verdicts)

    @property
    def face(self) -> str:
        headline = self.head["who"] or self.head["title"]
        return str(self.head["face"] or AFTER_A_NAME.split(headline, maxsplit=1)[0])

    @property
    def heading(self) -> tuple[str, str]:
        """The part of the title to stress, and the rest of it."""
        title: str = self.head["title"]
        if attack := self._attack:
            attacker, defender = attack
            if self.entry.is_own(self.sides[0]) != self.entry.is_own(self.sides[1]):
                if self.entry.is_own(self.sides[0]):
                    return "You", f" attack {defender}"
                return attacker, " attacks you"
        allies = ALLIES if len(self.sides) > 1 else ""
        named = not self.head["who"] and re.match(f"{re.escape(self.face)}{allies}[:,]?", title)
        stressed = named[0] if named else title
        if named and stressed == title and self.sides and not self.opposed:  # nothing but names
            return title, " makes an attempt" if title == self.face else " make an attempt"
        return stressed, title.removeprefix(stressed)

    @cached_property
    def _attack(self) -> tuple[str, str] | None:
        """Who attacks whom, if the title says just that of two sides."""
        attacker, deed, defender = self.head["title"].partition(" attacks ")
        plain = deed and attacker == self.face and not self.head["who"]
        return (attacker, defender) if plain and len(self.sides) == 2 else None

    @cached_property
    def result(self) -> Result | None:
        """For the first line. Several who each faced a target have theirs on their own rows."""
        if len(self.verdicts) != 1:
            return None
        (part,) = self.verdicts
        said = self._in_short(part["verdict"]) if self.opposed else part["verdict"]
        return Result(said, tones.tone_of(self.entry, part))

    @property
    def rows(self) -> list[Row]:
        thrown = [part for part in self.parts[1:] if part["dice"]]
        if len(self.verdicts) > 1:
            return self._row_each()
        if self.opposed and len(thrown) == 2 and len(self.sides) <= 2:
            return [Row(thrown)]
        first = len(thrown) == 1 and thrown[0]["subject"] == self.head["subject"] != ""
        if self._attack and len(thrown) == 1 and not first:  # the title has just said whose
            return [Row(thrown, "Your defence" if self.entry.is_own(thrown[0]) else "Defence")]
        return [Row([part], "" if first else part["who"]) for part in thrown]

    @property
    def badges(self) -> list[str]:
        """Those that have no dice to stand beside. A ruling that sits here speaks for itself."""
        ruled = any(each.kind is RULING for each in self.entry.followers)
        badges = (each for part in self.parts for each in part["badges"])
        beside_dice = {each for part in self.parts if part["dice"] for each in part["badges"]}
        return [
            each
            for each in dict.fromkeys(badges)
            if (not ruled if each == BY_RULING else each not in beside_dice)
        ]

    @property
    def set_aside(self) -> list[str]:
        return [_named(part, "set_aside") for part in self.parts if part["set_aside"]]

    @property
    def texts(self) -> list[tuple[ShownPart, bool]]:
        """Each with whether it is the story's prose, and not a ranking."""
        return [(part, not part["verdict"]) for part in self.parts if part["text"]]

    @property
    def working(self) -> list[tuple[ShownPart, str, str]]:
        """Each line of the fold, with whose it is and the Tactics that their dice gave."""
        noted = (part for part in self.parts if part["footnote"] not in ("", part["privacy"]))
        return [(part, "" if part["title"] else part["who"], _tactics(part)) for part in noted]

    @property
    def in_full(self) -> str:
        """The verdict as it was logged, if the first line has it in other words."""
        verdict = self.verdicts[0]["verdict"] if self.result else ""
        return "" if not self.result or verdict == self.result.said else str(verdict)

    def _in_short(self, verdict: str) -> str:
        own = tones.own_outcomes(self.entry)
        if len(own) == 1:
            outcome, words = own.pop(), YOURS
        elif len(self.sides) == 2 and not self.head["who"]:  # the title begins with whose it is
            outcome, words = self.sides[0]["outcome"], BLOWS if self._attack else THEIRS
        else:
            return verdict
        if outcome not in words:
            return verdict
        scores = found[1].split(" to ") if (found := SCORE.search(verdict)) else []
        if outcome == Outcome.LOSS:
            scores = scores[::-1] if len(scores) == 2 else []
        return ", ".join(filter(None, [words[outcome], " to ".join(scores)]))

    def _row_each(self) -> list[Row]:
        rows: list[Row] = []
        for part in self.parts[1:]:
            if part["verdict"]:
                result = Result(part["verdict"], tones.tone_of(self.entry, part))
                rows.append(Row([], part["who"], result))
            if part["dice"] and rows:  # dice that not all may see come just after their verdict
                rows[-1].parts.append(part)
        return rows


def _of_all_sides(part: ShownPart) -> bool:
    return not (part["subject"] or part["outcome"] or part["who"])


def _tactics(part: ShownPart) -> str:
    badge = next((each for each in part["badges"] if each.endswith(TACTICS)), "")
    return badge and f"{badge} {'point' if badge == f'1{TACTICS}' else 'points'}"


def _named(part: ShownPart, field: str) -> str:
    return f"{part['who']}: {part[field]}" if part["who"] else str(part[field])
