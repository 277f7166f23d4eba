"""The few pieces of the table that an action has changed, drawn for each seat they reach."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.campaigns.staleness import Pieces
from rpgtools.campaigns.visible_scenes import seat_at

Wanted = Sequence[tuple[Seat, Pieces]]
Drawer = Callable[[Wanted], list[str]]


@dataclass(frozen=True, eq=False)
class Patch:
    seat: Seat
    side_scene_id: int | None
    pieces: Pieces


_drawer: Drawer


def draw_with(drawer: Drawer) -> None:
    """For the app that has the table. It is given seats of one scene, and gives each its HTML."""
    global _drawer
    _drawer = drawer


def drawn(patches: Sequence[Patch]) -> dict[Patch, str]:
    """All are of one campaign."""
    html = dict.fromkeys(patches, "")
    by_scene = defaultdict(list)
    for patch in patches:
        if patch.pieces:
            by_scene[patch.side_scene_id].append(patch)
    if by_scene:
        (campaign,) = _campaign(patches[0].seat.campaign_id)
        for patch in patches:
            patch.seat.campaign = campaign
    for scene, group in by_scene.items():
        wanted = [(seat_at(patch.seat, scene), patch.pieces) for patch in group]
        html |= zip(group, _drawer(wanted), strict=True)
    return html


@compiled
def _campaign(pk: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=pk)
