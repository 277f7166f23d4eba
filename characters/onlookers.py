"""A character has one state, so players outside a side scene may read what it changes.

The GM is told who they are, and confirms it. A player's own change waits: see `held_changes`.
"""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest

from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import Audience
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Member, Seat
from rpgtools.refusal import Refusal, Unconfirmed
from rpgtools.text import listed


def outside(campaign_id: int | None, side_scene_id: int | None, readers: Audience) -> list[Seat]:
    """Those of the readers who are not in the side scene. The table's scene has no outside."""
    if side_scene_id is None:
        return []
    return [seat for seat in _not_in(campaign_id, side_scene_id) if readers.includes(seat)]


@compiled
def _not_in(campaign_id: int | None, side_scene_id: int) -> QuerySet[Seat]:
    inside = Member.objects.filter(scene=side_scene_id, left_as="").values("seat")
    players = Seat.objects.filter(campaign=campaign_id, active=True, is_gm=False).order_by("pk")
    return players.exclude(pk__in=inside)


def warning(seats: Iterable[Seat]) -> str:
    """For the GM."""
    if not (names := [seat.name for seat in sorted(seats, key=lambda seat: seat.pk)]):
        return ""
    verb = "is" if len(names) == 1 else "are"
    return f"{listed(names)} {verb} not in the side scene, and will see this change."


def check_confirmed(request: HttpRequest, act: Act) -> None:
    """Call it last in an action that changes characters by hand. A refusal undoes them all."""
    if not act.onlookers:
        return
    if not act.seat.is_gm:
        raise Refusal("Players outside this scene would see that. Do it from the Everyone tab.")
    question = f"{warning(act.onlookers)} Make it now?"
    if request.POST.get("confirmed") != question:
        raise Unconfirmed(question)
