"""What a seat has yet to read, log by log. No count reads further than `MOST` entries."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from rpgtools.campaigns import visible_scenes
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.entry_kinds import kinds
from rpgtools.campaigns.models import Entry, NewlyShared, ReadMark, Scope, Seat

MOST = 99
NO_END = 2**63 - 1


class Item(NamedTuple):
    pk: int
    uid: str
    created: datetime
    kind: str
    target_id: int | None


@dataclass(frozen=True)
class Log:
    """The first unread things of one log, oldest first. It has at least one."""

    scene_uid: str  # empty for the table's
    items: list[Item]
    more: bool
    shared: bool  # a side scene that the whole table has since been shown

    @property
    def label(self) -> str:
        return f"{len(self.items)}{'+' * self.more}"


@dataclass(frozen=True)
class Unread:
    logs: list[Log]

    @property
    def label(self) -> str:
        """Such as "3" or "99+", or nothing if all is read."""
        total = sum(len(log.items) for log in self.logs)
        more = total > MOST or any(log.more for log in self.logs)
        return f"{min(total, MOST)}{'+' * more}" if total else ""

    @property
    def first(self) -> Log | None:
        """A shared scene comes last: the table's log tells of it at the right moment."""
        return min(self.logs, key=lambda log: (log.shared, log.items[0].pk), default=None)

    def in_view(self, seat: Seat) -> Log | None:
        here = seat.side_scene.uid if seat.side_scene else ""
        return next((log for log in self.logs if log.scene_uid == here), None)


def of(seat: Seat) -> Unread:
    """Two queries, and another for each side scene that has something new."""
    found = {"": _at_the_table(seat)}
    scenes = _scenes_with_news(seat)
    for scene in scenes:
        found[scene.uid] = _newly_shared(seat, scene.pk, scene.through) if scene.has_shared else []
        if scene.has_later:
            found[scene.uid] += _later(seat, scene.pk, scene.through, scene.until)
    public = {scene.uid for scene in scenes if scene.shared}
    return Unread([_log(uid, rows, uid in public) for uid, rows in found.items() if rows])


@compiled
def _at_the_table(seat: Seat) -> QuerySet[Entry, Any]:
    mark = ReadMark.objects.filter(seat=seat, scene=None).values("through")
    return _first(_countable(seat).in_log(None).filter(pk__gt=Coalesce(Subquery(mark), 0)))


@compiled
def _newly_shared(seat: Seat, scene_id: int, through: int) -> QuerySet[Entry, Any]:
    passed = NewlyShared.objects.filter(seat=seat, scene=scene_id, entry__lte=through)
    return _first(_countable(seat).in_log(scene_id).filter(pk__in=passed.values("entry")))


@compiled
def _later(seat: Seat, scene_id: int, through: int, until: int) -> QuerySet[Entry, Any]:
    return _first(_countable(seat).in_log(scene_id).filter(pk__gt=through, pk__lte=until))


@compiled
def _scenes_with_news(seat: Seat) -> QuerySet[Any]:
    own = ReadMark.objects.filter(seat=seat, scene=OuterRef("pk")).values("through")
    later = _countable(seat).filter(
        scene=OuterRef("pk"), pk__gt=OuterRef("through"), pk__lte=OuterRef("until")
    )
    scenes: QuerySet[Any] = visible_scenes.rows_known_to(seat).annotate(
        through=Coalesce(Subquery(own), 0),
        until=Value(NO_END) if seat.is_gm else Coalesce(Subquery(own.values("until")), NO_END),
        has_later=Exists(later.exclude(scope=Scope.TABLE)),
        has_shared=Exists(NewlyShared.objects.filter(seat=seat, scene=OuterRef("pk"))),
    )
    return scenes.filter(Q(has_later=True) | Q(has_shared=True))


def _countable(seat: Seat) -> Any:
    quiet = [
        key for key, kind in kinds.items() if kind.silent or kind.routine or not kind.announced
    ]
    return Entry.objects.visible_to(seat).exclude(author=seat).exclude(kind__in=quiet)


def _first(entries: QuerySet[Entry]) -> QuerySet[Entry, Any]:
    return entries.order_by("pk").values_list(*Item._fields)[: MOST + 1]


def _log(scene_uid: str, rows: list[Any], shared: bool) -> Log:
    """A roll and what sits on it are one thing to read."""
    items = list(map(Item._make, rows))
    new = {item.pk for item in items}
    sitting = {key for key, kind in kinds.items() if kind.sits_on_target}
    own = [item for item in items[:MOST] if not (item.kind in sitting and item.target_id in new)]
    return Log(scene_uid, own, more=len(items) > MOST, shared=shared)
