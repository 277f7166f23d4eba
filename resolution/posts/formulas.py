"""Dice as people type them, such as 2d6+1. Pure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rpgtools import limits
from rpgtools.refusal import Refusal

FUDGE_SIDES = 3
MOST_SIDES, MOST_TERMS, MOST_ADDED = 100, 10, 9_999
TERM = re.compile(r" *([-+−]?) *(?:([0-9]*)d([0-9]+|f|%)|([0-9]+))", re.IGNORECASE)
# What other tools would take for more of the formula. As a label it would be silently ignored.
UNKNOWN_SYNTAX = re.compile(
    r"[+*/×^<>=!]|([0-9]*d[0-9]+|[0-9]+df|(k|kh|kl|dh|dl|x) ?[0-9]+|k[hl])\b", re.IGNORECASE
)
HOW = "Write dice as 2d6+1, d20 or 4dF, then a space and any label. Dice can only be added up."


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    fudge: bool = False
    negative: bool = False

    def total(self, faces: Sequence[int]) -> int:
        rolled = sum(faces) - (2 * len(faces) if self.fudge else 0)
        return -rolled if self.negative else rolled

    def __str__(self) -> str:
        return f"{'−' if self.negative else '+'}{self.count}d{'F' if self.fudge else self.sides}"


@dataclass(frozen=True)
class Formula:
    dice: tuple[Dice, ...]
    modifier: int = 0

    def __str__(self) -> str:
        added = f"{self.modifier:+}".replace("-", "−") if self.modifier else ""
        return "".join(map(str, self.dice)).removeprefix("+") + added


def read(text: str) -> tuple[Formula, str]:
    """The formula that a text begins with, and the label after it."""
    text = " ".join(text.split())
    terms: list[re.Match[str]] = []
    end = 0
    while (term := TERM.match(text, end)) and (term[1] or not terms):
        if len(terms) == MOST_TERMS:
            raise Refusal(f"A roll has {MOST_TERMS} terms at most.")
        terms.append(term)
        end = term.end()
    dice = tuple(_dice(term) for term in terms if not term[4])
    rest = text[end:]
    if not dice or rest[:1] not in ("", " ", "#", ":") or UNKNOWN_SYNTAX.match(rest.lstrip()):
        raise Refusal(HOW)
    if not all(each.count for each in dice) or sum(d.count for d in dice) > limits.FREE_DICE:
        raise Refusal(f"Roll from 1 to {limits.FREE_DICE} dice at once.")
    added = [_number(t[4]) * (-1 if _is_negative(t) else 1) for t in terms if t[4]]
    if any(abs(number) > MOST_ADDED for number in [*added, sum(added)]):
        raise Refusal(f"Add or take away {MOST_ADDED:,} at most.")
    label = rest.lstrip(" #:").removeprefix("- ")
    if len(label) > limits.LINE:
        raise Refusal(f"A roll’s label holds {limits.LINE} characters at most.")
    return Formula(dice, sum(added)), label


def _dice(term: re.Match[str]) -> Dice:
    kind = term[3].lower()
    sides = {"f": FUDGE_SIDES, "%": 100}.get(kind) or _number(kind)
    if not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has 2 to {MOST_SIDES} sides, or is a Fudge die: dF.")
    return Dice(_number(term[2] or "1"), sides, kind == "f", _is_negative(term))


def _is_negative(term: re.Match[str]) -> bool:
    return term[1] in ("-", "−")


def _number(digits: str) -> int:
    """Six digits are beyond every limit, and Python refuses to read thousands."""
    return int(digits.lstrip("0")[:6] or 0)
