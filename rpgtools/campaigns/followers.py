"""What came of an entry sits on it. This puts the two together, from what one seat may read.

A follower keeps its own place in the log, since cursors and read marks count every entry. There it
is a line that points to its host, or nothing to see if the host is just above.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from django.db.models import Q, QuerySet

from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.entry_kinds import kinds, silent_kinds
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry

# A follower goes without a line if it comes this soon, and with no more entries in between.
SOON = timedelta(minutes=10)
MOST_BETWEEN = 3
# The cards show what is routine, such as harm, which is applied after a whole round of rolls.
MOST_BEFORE_ROUTINE = 24


def attach(
    seat: Seat, run: Sequence[VisibleEntry], *, to_the_end: bool = False, in_full: bool = False
) -> list[VisibleEntry]:
    """A stretch of the log, each entry with what sits on it or with what it sits on.

    A run that goes `to_the_end` of the log holds all of its own followers already. A record
    `in_full` treats what is routine like any other follower.
    """
    here = {entry.pk for entry in run}
    wanted = {entry.host_id for entry in run if entry.host_id} - here
    family = families(seat, wanted if to_the_end else wanted | here)
    return _placed(run, family, [entry.pk for entry in run if not entry.host_id], in_full)


def attach_scattered(
    seat: Seat, entries: Sequence[VisibleEntry], family: Iterable[VisibleEntry]
) -> list[VisibleEntry]:
    """The same for entries from here and there in one log, whose `families` have been read."""
    placed = _placed(entries, family, [])
    prompt = [(e.host.pk, e.pk) for e in placed if e.host and e.created - e.host.created < SOON]
    if not prompt:
        return placed
    span = (min(host for host, _ in prompt), max(pk for _, pk in prompt))
    sitting = [key for key, kind in kinds.items() if kind.sits_on_target]
    rows = Entry.objects.visible_to(seat).in_log(entries[0].side_scene_id).filter(pk__range=span)
    unattached = rows.exclude(kind__in=sitting, target__isnull=False).values_list("pk", flat=True)
    return _placed(entries, family, unattached)


def hosts(seat: Seat, found: Sequence[VisibleEntry]) -> list[VisibleEntry]:
    """Each entry that these are or sit on, once, with all that came of it."""
    return list({(e.host or e).pk: e.host or e for e in attach(seat, found)}.values())


@visible_entries.loader
def families(seat: Seat, roots: Collection[int]) -> QuerySet[Entry]:
    """These entries, their followers, and those of their followers, such as a ruling's void."""
    entries = Entry.objects.filter(campaign=seat.campaign_id)
    first = entries.filter(target__in=roots).values("pk")
    second = entries.filter(target__in=first).values("pk")
    related = Q(pk__in=roots) | Q(pk__in=first) | Q(pk__in=second)
    return Entry.objects.filter(related).exclude(kind__in=silent_kinds())


def _placed(
    entries: Sequence[VisibleEntry],
    family: Iterable[VisibleEntry],
    unattached: Iterable[int],
    in_full: bool = False,
) -> list[VisibleEntry]:
    """`unattached` lists the entries that take up room, over the stretch that is known."""
    known = {entry.pk: entry for entry in (*family, *entries)}
    sitting = defaultdict(list)
    for _, entry in sorted(known.items()):
        # If its host is a secret, it stands alone, like an entry that follows from nothing.
        if (host := known.get(entry.host_id or 0)) and not host.host_id:
            sitting[host.pk].append(entry)
    whole = {pk: replace(known[pk], followers=tuple(them)) for pk, them in sitting.items()}
    host_of = {each.pk: host for host in whole.values() for each in host.followers}
    order = sorted(unattached)

    def place(entry: VisibleEntry) -> VisibleEntry:
        if (host := host_of.get(entry.pk)) is None:
            return whole.get(entry.pk, entry)
        between = bisect(order, entry.pk) - bisect(order, host.pk)
        most = MOST_BEFORE_ROUTINE if entry.kind.routine and not in_full else MOST_BETWEEN
        close = host.pk in order and between <= most
        return replace(entry, host=host, near=close and entry.created - host.created < SOON)

    return [place(entry) for entry in entries]
