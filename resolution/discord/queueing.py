"""Notes, inside an action's transaction, which entries each webhook must look at."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F

from resolution.discord import couriers
from resolution.discord.models import Copy, Delivery, Webhook
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import anyone_at
from rpgtools.campaigns.entry_kinds import kinds, silent_kinds
from rpgtools.campaigns.models import Entry, Part, Seat

MOST_WAITING = 500  # beyond this, only changes to what a channel already has are taken on

Readable = dict[int, set[int]]  # by entry, the parts that a reader may see and be sent


def on_logged(act: Act, logged: Sequence[Entry], touched: set[int], **_: Any) -> None:
    families = {entry.pk: _family(entry) for entry in logged}
    everything = touched.union(*families.values())
    public = _readable(anyone_at(act.campaign), everything)
    for webhook in act.campaign.webhooks.select_related("seat"):
        seen = _readable(webhook.seat, everything) if webhook.seat else public
        # An action that the reader can't know of must not even bring an old message up to date.
        news = [family for pk, family in families.items() if pk in seen]
        concerned = {pk for pk in touched.union(*news) if pk > webhook.after}
        elsewhere = public if webhook.seat else {}
        own = {pk for pk in seen if seen[pk] - elsewhere.get(pk, set())}
        new = concerned & own
        known = _copies(webhook, concerned - families.keys())
        again = [pk for pk, left_out in known.items() if not left_out and (news or not logged)]
        if again or new - known.keys():
            _queue(webhook, again, sorted(new - known.keys()), logged)


def wake_couriers() -> None:
    transaction.on_commit(couriers.dispatcher.wake)


def _queue(webhook: Webhook, again: list[int], new: list[int], logged: Sequence[Entry]) -> None:
    waiting = list(webhook.deliveries.order_by("pk").values_list("pk", "entry"))
    fresh = {entry.pk for entry in logged}
    earlier = set(new) - fresh
    # "The GM reveals…" would only repeat the entry that arrives with it.
    echoes = {e.pk for e in logged if e.target_id in earlier and kinds[e.kind].amends}
    wanted = [pk for pk in new if pk not in echoes]
    room = max(0, MOST_WAITING - len(waiting)) if settings.DISCORD else 0
    taken = set(wanted[:room])
    if missed := len(wanted) - len(taken):
        Webhook.objects.filter(pk=webhook.pk).update(missed=F("missed") + missed)
    Copy.objects.bulk_create(
        Copy(webhook=webhook, entry_id=pk, late=pk in earlier, left_out=pk not in taken)
        for pk in new
    )
    webhook.deliveries.filter(pk__in=_repeats(waiting, again)).delete()
    Delivery.objects.bulk_create(
        Delivery(webhook=webhook, entry_id=pk) for pk in sorted({*again, *taken})
    )
    wake_couriers()


def _repeats(waiting: Iterable[tuple[int, int | None]], again: Iterable[int]) -> list[int]:
    """An entry waits at most twice: in its first place, and for its latest change.

    The first would not do alone, since a courier may be reading it before this action commits.
    """
    rows = defaultdict(list)
    for pk, entry in waiting:
        rows[entry].append(pk)
    return [pk for entry in again for pk in rows[entry][1:]]


def _family(entry: Entry) -> set[int]:
    """The entry and, if it follows from another, all that it may have changed."""
    if entry.target is None:
        return {entry.pk}
    root = entry.target
    while root.target:
        root = root.target
    family, generation = set(), {root.pk}
    while generation:
        family |= generation
        generation = set(Entry.objects.filter(target__in=generation).values_list("pk", flat=True))
    return family


def _readable(seat: Seat, entries: Collection[int]) -> Readable:
    readable: Readable = defaultdict(set)
    parts = Part.objects.visible_to(seat).filter(entry__in=entries)
    silent = silent_kinds()  # such as an edit, which only changes what it follows
    for entry, kind, part in parts.values_list("entry", "entry__kind", "pk"):
        readable[entry] |= set() if kind in silent else {part}
    return dict(readable)


def _copies(webhook: Webhook, entries: Collection[int]) -> dict[int, bool]:
    return dict(webhook.copies.filter(entry__in=entries).values_list("entry", "left_out"))
