"""What a player changes in a side scene waits for the GM, if anyone outside could read it."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet

from characters import onlookers
from characters.editing import changing
from characters.models import Character, HeldChange
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE, only
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.refusal import Refusal


@dataclass(frozen=True)
class ChangeKind:
    key: str  # stored
    wording: str  # what follows the character's name, with {} for the detail
    make: Callable[[Act, Character, str], None]  # called within `changing`


kinds: dict[str, ChangeKind] = {}


def register(kind: ChangeKind) -> ChangeKind:
    kinds[kind.key] = kind
    return kind


def hold(
    act: Act, character: Character, kind: ChangeKind, detail: str, cause: Entry | None = None
) -> bool:
    """Whether it was held. Ask before any change that the whole table could read."""
    scene = act.seat.side_scene
    if not (scene and onlookers.outside(act.campaign.pk, scene.pk, TABLE)):
        return False
    act.check_scene()
    rows = character.held_changes.filter(scene=scene.pk)
    if not cause and rows.count() >= limits.STATUSES:
        raise Refusal(f"{rows.count()} changes to {character} wait for the GM already.")
    rows.get_or_create(
        character=character, scene_id=scene.pk, kind=kind.key, detail=detail, cause=cause
    )
    act.stale(only(character.seat))
    return True


def hold_by_hand(act: Act | None, character: Character, kind: ChangeKind, detail: str) -> bool:
    """`hold`, for a change by hand. A GM's does not wait, since the GM is asked at once."""
    return act is not None and not act.seat.is_gm and hold(act, character, kind, detail)


def waiting_for(seat: Seat) -> QuerySet[HeldChange]:
    rows = HeldChange.objects.filter(character__campaign=seat.campaign_id, kind__in=kinds)
    rows = rows.exclude(cause__voided=True).select_related("character").order_by("pk")
    if seat.is_gm:
        return rows
    return rows.filter(
        character__seat=seat, scene__in=seat.memberships.filter(left_as="").values("scene")
    )


def in_words(change: HeldChange) -> str:
    return f"{change.character} {kinds[change.kind].wording.format(change.detail)}"


def confirm(act: Act, change: HeldChange) -> None:
    drop(act, change)
    with act.within(change.scene_id), changing(act, change.character):
        kinds[change.kind].make(act, change.character, change.detail)


def drop(act: Act, change: HeldChange) -> None:
    with act.within(change.scene_id):
        act.stale(only(change.character.seat))
    change.delete()
