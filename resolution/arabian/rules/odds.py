"""Odds, computed and never sampled."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import comb

from .dice import Hand

# Sixes can go on for ever. Eight dice show this many less than once in 10^20 throws,
# which a float added to 1 cannot hold.
MOST_SIXES = 40
_SLIMMEST = 1e-11  # stands for any smaller chance that a long enough run of sixes leaves


@dataclass(frozen=True)
class Opposed:
    win: float
    tie: float
    lose: float


def distribution(hand: Hand, *, exploding: bool = True) -> tuple[float, ...]:
    """The chance of exactly 0, 1, 2... successes."""
    return (0.0,) * hand.automatic + _rolled(hand.dice, exploding)


def chance(hand: Hand, target: int, *, exploding: bool = True) -> float:
    """The chance of at least `target` successes."""
    if target <= hand.automatic:
        return 1.0
    found = sum(distribution(hand, exploding=exploding)[target:], 0.0)
    return max(found, _SLIMMEST) if exploding and hand.dice else found


def opposed(hand: Hand, other: Hand, *, exploding: bool = True) -> Opposed:
    """The chances that `hand` has more successes than `other`, as many, and fewer."""
    ours = distribution(hand, exploding=exploding)
    theirs = distribution(other, exploding=exploding)
    tie = sum(a * b for a, b in zip(ours, theirs, strict=False))
    found = _beats(ours, theirs), tie, _beats(theirs, ours)
    return Opposed(*(map(_in_doubt, found) if exploding and hand.dice and other.dice else found))


def percent(probability: float) -> str:
    """Plainly rounded. Pages use `rpgtools.chances`, which never rounds a chance to none."""
    return f"{probability:.1%}"


def _in_doubt(chance: float) -> float:
    return min(max(chance, _SLIMMEST), 1 - _SLIMMEST)


def _beats(ours: tuple[float, ...], theirs: tuple[float, ...]) -> float:
    at_least = list(accumulate(reversed(ours)))[::-1]
    return sum((p * more for p, more in zip(theirs, at_least[1:], strict=False)), 0.0)


@cache
def _rolled(dice: int, exploding: bool) -> tuple[float, ...]:
    if not exploding:
        return _binomial(dice, 2 / 6)
    # Each die is thrown until it shows something other than a 6, and one such ending in five
    # is a 5. So the 6s (negative binomial) and the 5s (binomial) are independent, and add up.
    fives = _binomial(dice, 1 / 5)
    chances = [0.0] * (MOST_SIXES + dice)
    for sixes in range(MOST_SIXES):
        of_sixes = comb(dice + sixes - 1, sixes) * (5 / 6) ** dice / 6**sixes
        for successes, of_fives in enumerate(fives, start=sixes):
            chances[successes] += of_sixes * of_fives
    return tuple(chances)


def _binomial(dice: int, p: float) -> tuple[float, ...]:
    return tuple(comb(dice, k) * p**k * (1 - p) ** (dice - k) for k in range(dice + 1))
