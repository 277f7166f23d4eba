"""Who may know of something: the whole table, chosen players, or the GMs alone."""

from dataclasses import dataclass
from typing import Any, Protocol

from rpgtools.campaigns.models import AudienceKind, Seat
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


class HasAudience(Protocol):
    """A row with an `audience` column, and a row in `readers` for each chosen player."""

    @property
    def audience(self) -> str: ...

    @property
    def readers(self) -> Any: ...


def audience_of(row: HasAudience) -> Audience:
    if row.audience != AudienceKind.CHOSEN:
        return Audience(row.audience)
    return only(*(reader.seat for reader in row.readers.select_related("seat")))


def save_readers(row: HasAudience, audience: Audience) -> None:
    """For a row that has none yet."""
    model, owner = row.readers.model, row.readers.field.name
    model.objects.bulk_create(model(seat=seat, **{owner: row}) for seat in audience.seats)
