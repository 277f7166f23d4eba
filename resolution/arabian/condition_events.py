"""The record of what has changed each character's conditions, from which they are replayed.

A character's record begins with their first event. Whatever they held until then, as after an
upgrade, an upload or a copy, is where a replay starts.
"""

from collections.abc import Sequence
from typing import Any

from characters.arabian.rules.sheet import Condition
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian.models import ConditionEvent, Stake
from resolution.arabian.rules.replay import Cause, Event, Marked, after, inflicted, replay


def add(
    character: Character, event: Event, stake: Stake | None = None, *, stands: bool = True
) -> None:
    """Call it before the conditions change."""
    if not character.condition_events.exists():
        _start_from(character, sheet_of(character).conditions)
    character.condition_events.create(
        cause=event.cause,
        condition=event.condition or "",
        margin=event.margin,
        stake=stake,
        stands=stands,
    )


def add_rest(party: Sequence[Character]) -> None:
    """As `add` for each of them."""
    recorded = ConditionEvent.objects.filter(character__in=party).order_by().distinct()
    begun = set(recorded.values_list("character", flat=True))
    rows = [row for c in party if c.pk not in begun for row in _held(c, sheet_of(c).conditions)]
    rows += (ConditionEvent(character=character, cause=Cause.REST) for character in party)
    ConditionEvent.objects.bulk_create(rows)


def on_set_by_hand(character: Character, condition: Condition, marked: bool, **_: Any) -> None:
    add(character, Event(Cause.MARKED if marked else Cause.CLEARED, condition))


def replayed(stake: Stake, *, stands: bool) -> Marked:
    """The conditions that its subject would have with this stake, or without it."""
    rows = list(stake.subject.condition_events.all())
    events = (
        row.event
        for row in rows
        if row.cause != Cause.HELD and (stands if row.stake_id == stake.pk else row.stands)
    )
    return replay(_start(stake, rows, stands=stands), events)


def effects(character: Character) -> dict[int, Condition]:
    """By stake, in order, the condition that each gave or lifted, if it changed anything."""
    rows = character.condition_events.filter(stands=True)
    marked: Marked = frozenset()
    found = {}
    for row in sorted(rows, key=lambda row: row.cause != Cause.HELD):
        event, before = row.event, marked
        marked = after(before, event)
        if row.stake_id and marked != before:
            is_hit = event.cause is Cause.HIT
            found[row.stake_id] = inflicted(event, before) if is_hit else Condition(row.condition)
    return found


def set_standing(stake: Stake, *, stands: bool) -> None:
    """Make the record say what `replayed` supposed."""
    record = stake.subject.condition_events
    record.filter(stake=stake).update(stands=stands)
    if not stands and stake.boxes.exists():
        if rows := list(record.all()):
            start = _start(stake, rows, stands=False)
            record.filter(cause=Cause.HELD).delete()
            _start_from(stake.subject, start)
        stake.boxes.all().delete()


def _start(stake: Stake, rows: list[ConditionEvent], *, stands: bool) -> Marked:
    """A stake from before the record began can only have its own boxes put back."""
    held = frozenset(Condition(row.condition) for row in rows if row.cause == Cause.HELD)
    start = held if rows else sheet_of(stake.subject).conditions
    boxes = set() if stands else {Condition(box.condition) for box in stake.boxes.all()}
    return start | boxes if stake.heals else start - boxes


def _start_from(character: Character, marked: Marked) -> None:
    ConditionEvent.objects.bulk_create(_held(character, marked))


def _held(character: Character, marked: Marked) -> list[ConditionEvent]:
    return [
        ConditionEvent(character=character, cause=Cause.HELD, condition=condition)
        for condition in Condition
        if condition in marked
    ]
