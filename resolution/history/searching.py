"""Finding a seat's entries in a time that does not grow with the log.

Each filter has an index that lists its entries in order. The search walks the index of one filter,
the lead, and checks the others on each row that it finds. Game sessions and dates are
unbroken runs of the log, so they become bounds on the id, which every index can use.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, Self

from django.db.models import Exists, OuterRef, Q, QuerySet

from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.models import Entry, Part, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry, page_of

PAGE = 50
BATCH = 1000  # entries held in memory by a download
FEW = 300  # a filter with fewer entries than this is the one to lead


@dataclass(frozen=True)
class Source:
    """Visible entries or parts that one index lists in the log's order."""

    rows: QuerySet[Any]

    @property
    def column(self) -> str:
        return "pk" if self.rows.model is Entry else "entry_id"

    def has(self, outer: "Source") -> Q:
        return Q(Exists(self.rows.filter(**{self.column: OuterRef(outer.column)})))


Filter = tuple[Source, ...]  # an entry passes if any of these sources has it


@dataclass(frozen=True)
class Search:
    """The entries that a seat may read, narrowed step by step."""

    seat: Seat
    filters: tuple[Filter, ...] = ()
    lowest: int = 0
    highest: int | None = None

    def entries(self, **lookups: Any) -> Source:
        return Source(Entry.objects.visible_to(self.seat).filter(**lookups))

    def parts(self, **lookups: Any) -> Source:
        return Source(Part.objects.visible_to(self.seat).filter(**lookups))

    def having(self, *sources: Source) -> Self:
        """Add a filter. Add the cheapest first: they are tried as the lead in that order."""
        return replace(self, filters=(*self.filters, sources))

    def between(self, lowest: int | None = None, highest: int | None = None) -> Self:
        limits = [limit for limit in (highest, self.highest) if limit is not None]
        return replace(
            self, lowest=max(lowest or 0, self.lowest), highest=min(limits, default=None)
        )

    def within(self, **place: Any) -> Self:
        """From the first entry of a game session or a scene to its last."""
        ids = self.entries(**place).rows.order_by("pk").values_list("pk", flat=True)
        return self.between(ids.first(), ids.last() or 0)

    def since(self, moment: datetime) -> Self:
        first = self._by_time(created__gte=moment).first()
        return self.between(lowest=first) if first else self.between(highest=0)

    def until(self, moment: datetime) -> Self:
        return self.between(highest=self._by_time(created__lt=moment).last() or 0)

    def bounded(self, source: Source) -> QuerySet[Any]:
        bounds = {"gte": self.lowest or None, "lte": self.highest}
        return source.rows.filter(
            **{f"{source.column}__{how}": pk for how, pk in bounds.items() if pk is not None}
        )

    def ids(self, count: int, *, newest: bool) -> list[int]:
        """The ids of `count` entries: from the newest backwards, or from the oldest on."""
        lead, *others = self._lead_first(newest=newest)
        return self._read(lead, others, count, newest=newest)

    def batches(self) -> Iterator[list[VisibleEntry]]:
        """All of them, oldest first."""
        search = self
        while ids := search.ids(BATCH, newest=False):
            yield visible_entries.load(self.seat, ids)[::-1]
            search = search.between(lowest=ids[-1] + 1)

    def _by_time(self, **lookups: datetime) -> QuerySet[Any, int]:
        return self.entries(**lookups).rows.order_by("created", "pk").values_list("pk", flat=True)

    def _lead_first(self, *, newest: bool) -> Sequence[Filter]:
        if len(self.filters) > 1:
            for each in self.filters:
                if len(ids := self._read(each, (), FEW, newest=newest)) < FEW:
                    others = (other for other in self.filters if other is not each)
                    return [(self.entries(pk__in=ids),), *others]
        return self.filters or [(self.entries(),)]

    def _read(
        self, lead: Filter, others: Sequence[Filter], count: int, *, newest: bool
    ) -> list[int]:
        found: set[int] = set()
        for source in lead:
            checks = [reduce(or_, (other.has(source) for other in each)) for each in others]
            rows = self.bounded(source).filter(*checks)
            ordered = rows.order_by(f"-{source.column}" if newest else source.column)
            found.update(ordered.values_list(source.column, flat=True).distinct()[:count])
        return sorted(found, reverse=newest)[:count]


@dataclass(frozen=True)
class Page:
    entries: list[VisibleEntry]  # newest first
    has_newer: bool
    has_older: bool


def page(search: Search, *, highest: int | None = None, lowest: int | None = None) -> Page:
    """The newest entries up to `highest`, or else the oldest from `lowest` on."""
    newest = lowest is None
    ids = search.between(lowest, highest).ids(PAGE + 1, newest=newest)
    found = visible_entries.load(search.seat, ids[:PAGE]) if ids else []
    entries = page_of(found) if newest else page_of(found[::-1])[::-1]
    more = len(ids) > len(entries)
    if newest:
        return Page(entries, has_newer=highest is not None, has_older=more)
    return Page(entries, has_newer=more, has_older=bool(lowest))
