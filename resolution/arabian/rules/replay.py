"""House rule: after a void or a ruling, conditions are what the remaining events give, in order."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.arabian.rules.conditions import why_not_shed, with_milder
from characters.arabian.rules.sheet import Condition, Labelled

from .outcome import harm
from .recovery import lifted_by_rest

Marked = frozenset[Condition]


class Cause(Labelled):
    HELD = "held"  # marked already when the record began, as on an uploaded sheet
    MARKED = "marked"  # by hand
    CLEARED = "cleared"  # by hand
    HIT = "hit"
    RECOVERY = "recovery"  # or treatment
    REST = "rest"


@dataclass(frozen=True)
class Event:
    cause: Cause
    condition: Condition | None = None  # a rest has none, nor has a hit that was meant to wound
    margin: int = 0  # of a hit


def inflicted(hit: Event, marked: Iterable[Condition]) -> Condition:
    """A win by the GM's ruling counts as a win by one."""
    condition = harm(max(hit.margin, 1), frozenset(marked), hit.condition)
    assert condition
    return condition


def after(marked: Marked, event: Event) -> Marked:
    if event.cause is Cause.HIT:
        return marked | with_milder(inflicted(event, marked))
    if event.cause is Cause.REST:
        return marked - set(lifted_by_rest(marked))
    assert event.condition
    if event.cause in (Cause.HELD, Cause.MARKED):
        return marked | {event.condition}
    if event.cause is Cause.RECOVERY and why_not_shed(marked, event.condition):
        return marked
    return marked - {event.condition}


def replay(start: Marked, events: Iterable[Event]) -> Marked:
    marked = start
    for event in events:
        marked = after(marked, event)
    return marked
