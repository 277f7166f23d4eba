"""Eight exploding dice against eight, beside icepool."""

import math
import time
from collections.abc import Callable
from statistics import median

import icepool

from benchmarks.report import Failure, Figure
from resolution.arabian.rules import odds
from resolution.arabian.rules.dice import limit

ROUNDS = 15
DEPTH = 5  # the fewest explosions with which icepool agrees to the 0.0001% that is checked below


def against_icepool() -> list[Figure]:
    if not math.isclose(_ours(), _theirs(), abs_tol=1e-6):
        raise Failure("icepool gives different odds.")
    samples = [(_ms(_ours), _ms(_theirs)) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*samples, strict=True))
    return [
        Figure("odds_speedup", theirs / ours, least=5),
        Figure("odds_ms", ours),
        Figure("odds_icepool_ms", theirs),
    ]


def _ours() -> float:
    odds._rolled.cache_clear()
    return odds.opposed(limit(8), limit(8)).win


def _theirs() -> float:
    """icepool keeps its results on the die, so a new die starts with none."""
    die: icepool.Die[int] = icepool.Die(
        [0, 0, 0, 0, 1, 1 + icepool.Again], again_depth=DEPTH, again_end=0
    )
    pool = 8 @ die
    return float((pool - pool).probability(">", 0))


def _ms(work: Callable[[], float]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000
