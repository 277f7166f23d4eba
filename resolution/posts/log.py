"""The stretch of the log that the table draws at once. Its page fetches more from either end."""

from dataclasses import dataclass

from django.db.models import QuerySet

from rpgtools.campaigns import followers, visible_entries
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.entry_kinds import silent_kinds
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry, page_of

LENGTH = 25
LEAD_IN = 3  # entries above the one that it opens at
SCREENFUL = 12  # or more of them, so as to hold this many in all


@dataclass(frozen=True)
class Stretch:
    entries: list[VisibleEntry]  # oldest first
    has_earlier: bool
    has_later: bool = False
    at: str = ""  # the entry to open at, if not the last
    newest: str = ""  # of the whole log, if it `has_later`

    @property
    def after(self) -> str:
        """Where the page's stream takes over."""
        return self.newest or (self.entries[-1].uid if self.entries else "")


def drawn(seat: Seat) -> QuerySet[Entry]:
    return Entry.objects.in_view(seat).exclude(kind__in=silent_kinds())


def before(seat: Seat, pk: int | None = None) -> Stretch:
    """With no entry, the end of the log."""
    found = _before(seat, pk)
    kept = page_of(found[:LENGTH])
    entries = followers.attach(seat, kept, to_the_end=pk is None)[::-1]
    return Stretch(entries, has_earlier=len(kept) < len(found))


def after(seat: Seat, pk: int) -> Stretch:
    found = _after(seat, pk)[::-1]
    kept = page_of(found[:LENGTH])
    entries = followers.attach(seat, kept[::-1])[::-1]
    return Stretch(entries, has_earlier=True, has_later=len(kept) < len(found))


def opening(seat: Seat, uid: str = "") -> Stretch:
    """At that entry, or at the end if the seat knows of none such."""
    if not (pk := position(seat, uid, only_drawn=True)):
        return before(seat)
    # Read first, so that whatever is logged meanwhile is in the stream if it is not in the page.
    (newest,) = _newest(seat)
    rest = after(seat, pk - 1)
    wanted = max(LEAD_IN, SCREENFUL - len(rest.entries))
    above = _just_before(seat, pk)
    lead_in = page_of(above[:wanted])
    return Stretch(
        [*followers.attach(seat, lead_in)[::-1], *rest.entries],
        has_earlier=len(lead_in) < len(above),
        has_later=rest.has_later,
        at=uid,
        newest=newest if rest.has_later else "",
    )


def position(seat: Seat, uid: str, *, only_drawn: bool = False) -> int | None:
    """The id of that entry, if the seat may read it and it is in the log that the seat is in."""
    for pk, kind in _id_and_kind(seat, uid) if uid.isalnum() else ():
        if not (only_drawn and kind in silent_kinds()):
            return pk
    return None


@visible_entries.loader
def _before(seat: Seat, pk: int | None) -> QuerySet[Entry]:
    rows = drawn(seat) if pk is None else drawn(seat).filter(pk__lt=pk)
    return rows.order_by("-pk")[: LENGTH + 1]


@visible_entries.loader
def _just_before(seat: Seat, pk: int) -> QuerySet[Entry]:
    return drawn(seat).filter(pk__lt=pk).order_by("-pk")[: SCREENFUL + 1]


@visible_entries.loader
def _after(seat: Seat, pk: int) -> QuerySet[Entry]:
    return drawn(seat).filter(pk__gt=pk).order_by("pk")[: LENGTH + 1]


@compiled
def _id_and_kind(seat: Seat, uid: str) -> QuerySet[Entry, tuple[int, str]]:
    return Entry.objects.in_view(seat).filter(uid=uid).values_list("pk", "kind")


@compiled
def _newest(seat: Seat) -> QuerySet[Entry, str]:
    return drawn(seat).order_by("-pk").values_list("uid", flat=True)[:1]
