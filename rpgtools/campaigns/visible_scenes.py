"""Side scenes as one seat may know them. Templates get these, never the rows."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Member, Scene, Seat
from rpgtools.refusal import Gone, Refusal
from rpgtools.text import isolated, listed

PARAMETER = "side"  # in an address, the side scene that a page shows or acts in


@dataclass(frozen=True)
class VisibleScene:
    """Whoever has left one knows only the title that it had then, until it is shared."""

    pk: int
    uid: str
    title: str
    members: tuple[Seat, ...]  # the players who are in it now
    closed: bool
    shared: bool
    left: bool

    def __str__(self) -> str:
        return self.title

    @property
    def live(self) -> bool:
        return not (self.closed or self.left)

    @property
    def query(self) -> str:
        return f"{PARAMETER}={self.uid}"

    @property
    def company(self) -> str:
        return listed(seat.name for seat in self.members)

    def check_live(self) -> None:
        if not self.live:
            why = "You are no longer in" if self.left else "The GM has closed"
            raise Refusal(f"{why} “{isolated(self.title)}”, so nothing was done.")


def rows_known_to(seat: Seat, *, with_the_tables: bool = False) -> QuerySet[Any]:
    """With `left_as`, which is None unless the seat has ever been a member."""
    own = Member.objects.filter(scene=OuterRef("pk"), seat=seat).values("left_as")
    scenes = Scene.objects.filter(campaign=seat.campaign_id).annotate(left_as=Subquery(own))
    rows = (scenes if with_the_tables else scenes.filter(is_side=True)).order_by("pk")
    known = Q(is_side=False) | Q(shared=True) | Q(left_as__isnull=False)
    return rows if seat.is_gm else rows.filter(known)


def known_to(seat: Seat, **lookups: Any) -> list[VisibleScene]:
    """Oldest first."""
    return _seen(list(rows_known_to(seat).filter(**lookups)), seat)


def with_ids(seat: Seat, pks: Iterable[int | None]) -> list[VisibleScene]:
    """Those of these that the seat knows of."""
    return _seen(_known_of(seat, [pk for pk in pks if pk]), seat)


def tabs(seat: Seat) -> tuple[list[VisibleScene], int]:
    """The scenes that the seat can act in or is looking at, and how many others it can read."""
    rows, here = _all_known_to(seat), seat.side_scene_id
    shown = [row for row in rows if row.pk == here or not (row.closed or _has_left(row, seat))]
    return _seen(shown, seat), len(rows) - len(shown)


def title_of(row: Any, seat: Seat) -> str:
    """For one of `rows_known_to`."""
    return str(row.left_as if _has_left(row, seat) else row.name)


def seat_at(seat: Seat, side_scene_id: int | None) -> Seat:
    """The same seat in that side scene, or at the table."""
    if side_scene_id == seat.side_scene_id:
        return seat
    if side_scene_id is None:
        return placed(seat, None)
    for scene in with_ids(seat, [side_scene_id]):
        return placed(seat, scene)
    raise Gone("That is no longer there.")


def check_in_view(seat: Seat, side_scene_id: int | None) -> None:
    """Before something is put into a page's own form, which sends to that page's scene."""
    if side_scene_id != seat.side_scene_id:
        there = seat_at(seat, side_scene_id).side_scene
        tab = f"“{isolated(there.title)}”" if there else "Everyone"
        raise Refusal(f"That happened in another scene. Do it from the tab {tab}.")


def placed(seat: Seat, scene: VisibleScene | None) -> Seat:
    there = copy(seat)
    there.side_scene = scene
    return there


def table_address(seat: Seat) -> str:
    """The table's page, showing the scene that this seat is in."""
    address = seat.campaign.get_absolute_url()
    return f"{address}?{seat.side_scene.query}" if seat.side_scene else address


def _has_left(row: Any, seat: Seat) -> bool:
    return bool(row.left_as) and not (seat.is_gm or row.shared)


@compiled
def _all_known_to(seat: Seat) -> QuerySet[Any]:
    return rows_known_to(seat)


@compiled
def _known_of(seat: Seat, pks: list[int]) -> QuerySet[Any]:
    return rows_known_to(seat).filter(pk__in=pks)


@compiled
def _present_in(scenes: list[int]) -> QuerySet[Member]:
    present = Member.objects.filter(left_as="", seat__active=True, seat__is_gm=False)
    return present.filter(scene__in=scenes).select_related("seat").order_by("seat_id")


def _seen(rows: list[Any], seat: Seat) -> list[VisibleScene]:
    members: dict[int, tuple[Seat, ...]] = defaultdict(tuple)
    for member in _present_in([row.pk for row in rows]):
        members[member.scene_id] += (member.seat,)
    seen = []
    for row in rows:
        left = _has_left(row, seat)
        seen.append(
            VisibleScene(
                pk=row.pk,
                uid=row.uid,
                title=title_of(row, seat),
                members=(seat,) if left else members[row.pk],
                closed=row.closed and not left,
                shared=row.shared,
                left=left,
            )
        )
    return seen
