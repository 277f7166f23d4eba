"""The tally of a whole campaign. A seat's count of a long log's past is kept, and added to.

An earlier entry changes only when a later one says so, so the count holds until such a one comes.
Nearly all of those concern recent entries, which are counted afresh each time.
"""

from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Q

from resolution.history.searching import Search
from resolution.history.tally import Tally
from rpgtools.campaigns.entry_kinds import kinds
from rpgtools.campaigns.models import Entry, Seat

RECENT = 500  # entries


@dataclass
class Past:
    tally: Tally
    through: int = 0  # the last entry that it counts
    as_of: tuple[int, str] = (0, "")  # the id and uid of the entry that was newest then


def of_campaign(seat: Seat) -> Tally:
    log = Entry.objects.filter(campaign=seat.campaign_id).order_by("-pk").values_list("pk", "uid")
    newest, edge = log.first() or (0, ""), log[RECENT : RECENT + 1]
    key = f"tally:{seat.pk}:{seat.uid}:{seat.is_gm}"
    past: Past | None = cache.get(key)  # a copy, which can be added to
    if past is None or not _holds(past, seat):
        past = Past(Tally())
    for through, _ in edge:
        if through > past.through:
            older = Search(seat).between(past.through + 1, through)
            past = Past(past.tally.add(older), through, newest)
            cache.set(key, past, timeout=None)
    return past.tally.add(Search(seat).between(past.through + 1))


def _holds(past: Past, seat: Seat) -> bool:
    log, (pk, uid) = Entry.objects.filter(campaign=seat.campaign_id), past.as_of
    amending = Q(kind__in=[key for key, kind in kinds.items() if kind.amends])
    of_the_past = Q(target__lte=past.through) | Q(target__target__lte=past.through)
    widening = Q(kind__in=[key for key, kind in kinds.items() if kind.widens])
    changes = log.filter(amending & of_the_past | widening, pk__gt=pk)
    return log.filter(pk=pk, uid=uid).exists() and not changes.exists()
