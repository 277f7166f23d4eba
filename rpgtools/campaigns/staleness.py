"""Tells seats that what their pages show has changed, by giving them a new revision.

Where an action can name the few pieces of the table that it has changed, the seat's `patch` keeps
those names, after the revision that they lead on from. A page at any other revision refetches all.
"""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Concat

from rpgtools.campaigns.audiences import Audience
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Seat, new_uid

Pieces = frozenset[str]
Change = tuple[Audience, Pieces | None]  # None may be anything


def mark(campaign_id: int, changes: Sequence[Change]) -> dict[int, str]:
    """Returns the new revisions, by seat."""
    alike: dict[Pieces | None, list[int]] = defaultdict(list)
    for seat in _seats(campaign_id):
        theirs = [pieces for audience, pieces in changes if audience.includes(seat)]
        if theirs:
            named = [pieces for pieces in theirs if pieces is not None]
            alike[Pieces().union(*named) if named == theirs else None].append(seat.pk)
    revision = new_uid()
    for pieces, seats in alike.items():
        names = Value("".join(f" {name}" for name in sorted(pieces or ())))
        patch = Value("") if pieces is None else Concat(F("revision"), names)
        Seat.objects.filter(pk__in=seats).update(revision=revision, patch=patch)
    return {pk: revision for seats in alike.values() for pk in seats}


def pieces_since(seat: Seat, revision: str) -> Pieces | None:
    """All that has changed for a page at that revision, if it is known."""
    before, *names = seat.patch.split(" ")
    return Pieces(names) if revision and before == revision else None


@compiled
def _seats(campaign_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign_id)
