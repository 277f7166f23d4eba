"""What a seat has yet to read or act on, for the table's script and the home page."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from resolution.catching_up import asks
from rpgtools.campaigns import unread, visible_scenes
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.campaigns.visible_entries import stamp


@dataclass(frozen=True)
class Waiting:
    count: int
    scene: str  # the title of a side scene, or nothing for the table
    address: str


class Backlog:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        # Read before the counts: see `read_marks.mark`. Only a side scene's past can be shared.
        self.as_of = _newest_in_view(seat) if seat.side_scene else ""
        self.unread = unread.of(seat)

    @cached_property
    def first_here(self) -> unread.Item | None:
        log = self.unread.in_view(self.seat)
        return log.items[0] if log else None

    @property
    def address(self) -> str:
        """Of the log with the first thing that the seat has not read, which opens at it."""
        table, first = self.seat.campaign.get_absolute_url(), self.unread.first
        if first is None:
            return table
        query = first.scene_uid and f"?{visible_scenes.PARAMETER}={first.scene_uid}"
        return f"{table}{query}#story"

    @property
    def waiting(self) -> list[Waiting]:
        counts = Counter(ask.side_scene_id for ask in asks.of(self.seat))
        table = self.seat.campaign.get_absolute_url()
        found = [Waiting(counts.pop(None), "", f"{table}#act")] if None in counts else []
        for scene in visible_scenes.with_ids(self.seat, counts):
            found.append(Waiting(counts[scene.pk], scene.title, f"{table}?{scene.query}#act"))
        return found

    def for_the_page(self) -> dict[str, Any]:
        """`here` has the time of each unread entry in the page's log, as `data-at` gives it."""
        here = self.unread.in_view(self.seat)
        others = [log for log in self.unread.logs if log is not here]
        return {
            "asOf": self.as_of,
            "first": here.items[0].uid if here else "",
            "here": [stamp(item.created) for item in here.items] if here else [],
            "more": bool(here and here.more),
            "others": {log.scene_uid or "table": [len(log.items), log.more] for log in others},
        }


def _newest_in_view(seat: Seat) -> str:
    return Entry.objects.in_view(seat).order_by("pk").values_list("uid", flat=True).last() or ""
