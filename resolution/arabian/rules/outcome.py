"""Who prevails, and the harm that the house rules propose for a won attack."""

from collections.abc import Collection

from characters.arabian.rules.conditions import WOUNDS, worst_wound
from characters.arabian.rules.sheet import Condition, Labelled

MARGIN_PER_WOUND = 2


class Outcome(Labelled):
    SUCCESS = "success"
    FAILURE = "failure"
    WIN = "win"
    LOSS = "loss"
    TIE = "tie"


def against_target(successes: int, target: int) -> Outcome:
    return Outcome.SUCCESS if successes >= target else Outcome.FAILURE


def against_opponent(successes: int, theirs: int) -> Outcome:
    """Ruling: more successes win. After a tie things stand as they were."""
    if successes == theirs:
        return Outcome.TIE
    return Outcome.WIN if successes > theirs else Outcome.LOSS


def harm(
    margin: int, marked: Collection[Condition], aim: Condition | None = None
) -> Condition | None:
    """What an attack proposes, given the attacker's lead and the defender's conditions.

    Nothing is worse than Dying: a death is only ever the GM's decision.
    """
    if margin < 1:
        return None
    if aim is not None:
        return aim
    worst = worst_wound(marked)
    by_margin = (margin - 1) // MARGIN_PER_WOUND
    one_step_worse = WOUNDS.index(worst) + 1 if worst else 0
    return WOUNDS[min(max(by_margin, one_step_worse), len(WOUNDS) - 1)]
