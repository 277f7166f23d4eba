"""Who may know of something: the whole table, chosen players, or the GMs alone."""

from dataclasses import dataclass, replace
from typing import Any, Protocol

from rpgtools.campaigns.models import AudienceKind, Campaign, Scope, Seat
from rpgtools.text import listed


@dataclass(frozen=True)
class Audience:
    kind: str
    seats: tuple[Seat, ...] = ()
    whole_scene: bool = False  # they were not picked out: they are everyone in a side scene

    @property
    def is_everyone(self) -> bool:
        """Whether it is as wide as it can be: the whole table, or the whole of a side scene."""
        return self.whole_scene or self == TABLE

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


def anyone_at(campaign: Campaign) -> Seat:
    """A made-up player, who can read only what the whole table can."""
    return Seat(pk=0, campaign=campaign)


def everyone(seat: Seat) -> Audience:
    """The widest audience where this seat is."""
    return narrowed(TABLE, seat)


def narrowed(audience: Audience, seat: Seat) -> Audience:
    """Those of the audience who are where this seat is."""
    if (scene := seat.side_scene) is None:
        return audience
    inside = only(*filter(audience.includes, scene.members))
    return replace(inside, whole_scene=audience.is_everyone)


def scope_of(audience: Audience, seat: Seat) -> Scope:
    if seat.side_scene is None:
        return Scope.TABLE
    return Scope.SCENE if audience.is_everyone else Scope.NARROW


class HasAudience(Protocol):
    """A row with an `audience` column, and a row in `readers` for each chosen player."""

    @property
    def audience(self) -> str: ...

    @property
    def scope(self) -> str: ...

    @property
    def readers(self) -> Any: ...


def audience_of(row: HasAudience) -> Audience:
    if row.audience == AudienceKind.TABLE:
        return TABLE
    readers = row.readers.select_related("seat") if row.audience == AudienceKind.CHOSEN else ()
    chosen = only(*(reader.seat for reader in readers))
    return replace(chosen, whole_scene=row.scope == Scope.SCENE)


def save_readers(row: HasAudience, audience: Audience) -> None:
    """For a row that has none yet."""
    model, owner = row.readers.model, row.readers.field.name
    model.objects.bulk_create(model(seat=seat, **{owner: row}) for seat in audience.seats)
