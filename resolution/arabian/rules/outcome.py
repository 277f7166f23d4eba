"""Who prevails, and the harm that the house rules propose for a won attack."""

from collections.abc import Collection

from characters.arabian.rules.conditions import WOUNDS, worst_wound
from characters.arabian.rules.sheet import Condition, Labelled

MARGIN_PER_WOUND = 2


class RollOutcome(Labelled):
    SUCCESS = "success"
    FAILURE = "failure"
    WIN = "win"
    LOSS = "loss"
    TIE = "tie"


def against_target(successes: int, target: int) -> RollOutcome:
    return RollOutcome.SUCCESS if successes >= target else RollOutcome.FAILURE


def against_opponent(successes: int, theirs: int) -> RollOutcome:
    """Ruling: more successes win. After a tie things stand as they were."""
    if successes == theirs:
        return RollOutcome.TIE
    return RollOutcome.WIN if successes > theirs else RollOutcome.LOSS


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


Outcome = RollOutcome  # the name in release 0.1.0, which stays
