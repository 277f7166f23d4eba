"""Who may know of something: the whole table, chosen players, or the GMs alone."""

from dataclasses import dataclass

from rpgtools.campaigns.models import AudienceKind, Entry, Seat
from rpgtools.text import listed


@dataclass(frozen=True)
class Audience:
    kind: str
    seats: tuple[Seat, ...] = ()

    def includes(self, seat: Seat | None) -> bool:
        return seat is not None and (seat.is_gm or self == TABLE or seat in self.seats)

    def __str__(self) -> str:
        if self.kind == AudienceKind.TABLE:
            return "the whole table"
        return "only " + listed([*(seat.name for seat in self.seats), "the GM"])


TABLE = Audience(AudienceKind.TABLE)
GM_ONLY = Audience(AudienceKind.GM)


def only(*seats: Seat | None) -> Audience:
    """These players and the GMs."""
    players = sorted({seat for seat in seats if seat and not seat.is_gm}, key=lambda s: s.pk)
    return Audience(AudienceKind.CHOSEN, tuple(players)) if players else GM_ONLY


def audience_of(entry: Entry) -> Audience:
    if entry.audience != AudienceKind.CHOSEN:
        return Audience(entry.audience)
    return only(*(reader.seat for reader in entry.readers.select_related("seat")))
