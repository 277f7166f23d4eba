"""Whether counts are what chance would give, in numbers and in words. Pure."""

import math
from collections import Counter
from collections.abc import Sequence

TOO_FEW = "Too few rolls to tell"
# The approximations below are poor with less than this.
LEAST_EXPECTED = 5  # in each bar of a chart
LEAST_ROLLS = 10
LEAST_VARIANCE = 2.5  # as of ten rolls at even odds
UNUSUAL = 0.05


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return sum(terms, math.erfc(math.sqrt(half)) if odd else 0.0)


def fit(counts: Sequence[int], expected: Sequence[float], noun: str) -> str:
    """Pearson's test of counts against what fair dice give."""
    if min(expected) < LEAST_EXPECTED - 1e-9:
        needed = round(sum(counts) * LEAST_EXPECTED / min(expected))
        return f"{TOO_FEW}: it takes {needed:,} {noun}, and there are {sum(counts):,} so far."
    statistic = sum((c - e) ** 2 / e for c, e in zip(counts, expected, strict=True))
    tail = chi_squared_tail(statistic, len(counts) - 1)
    if tail >= UNUSUAL:
        often = f"{tail:.0%} of the time" if tail < 0.99 else "nearly always"
        return f"Nothing unusual: fair dice are at least this uneven {often}."
    often = f"about 1 time in {1 / tail:.0f}" if tail > 0.001 else "less than 1 time in 1,000"
    return f"Unusual: fair dice are this uneven {often}."


def margin(variance: float) -> float:
    """Half the width of the band that a total falls in 19 times out of 20."""
    return 1.96 * math.sqrt(variance)


def luck(rolls: int, surplus: float, variance: float) -> str:
    if rolls < LEAST_ROLLS or variance < LEAST_VARIANCE:
        return TOO_FEW
    if abs(surplus) <= margin(variance):
        return "Within ordinary luck"
    return "Lucky" if surplus > 0 else "Unlucky"


def fudge_odds(dice: int) -> dict[int, float]:
    """The chance of each total of so many Fudge dice."""
    ways = Counter({0: 1})
    for _ in range(dice):
        totals = range(min(ways) - 1, max(ways) + 2)
        ways = Counter({total: ways[total - 1] + ways[total] + ways[total + 1] for total in totals})
    return {total: count / 3**dice for total, count in ways.items()}
