"""The few things that a site removes by itself. docs/hosting.md promises that these are all.

Rows from version 0.1.0 have no date and no demo mark, so none of them is ever found here.
"""

import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet
from django.utils import timezone

from resolution.archive import deleting
from resolution.models import Seed
from rpgtools.campaigns.acts import Act, lock
from rpgtools.campaigns.models import Action, Campaign, Device, User
from rpgtools.server.long_work import ShortWrites

WEEK = timedelta(days=7)
MONTH = timedelta(days=31)
EVERY = 60 * 60  # seconds; looking reads every action key, so it is not done each time
KEYS_AT_ONCE = 500
GUESTS_AT_ONCE = 50

_next_look = 0.0


def expire_if_due() -> None:
    """A chore."""
    global _next_look
    if time.monotonic() >= _next_look:
        _next_look = time.monotonic() + EVERY
        expire()


def expire() -> None:
    writes = ShortWrites()
    _expire_demos(writes)
    _expire_guests(writes)
    _expire_keys(writes)


def keep_demo(act: Act) -> None:
    Campaign.objects.filter(pk=act.campaign.pk).update(is_demo=False)
    act.stale()


def _expire_demos(writes: ShortWrites) -> None:
    since = timezone.now() - WEEK
    lately = Action.objects.filter(campaign=OuterRef("pk"), created__gte=since)
    idle = Campaign.objects.filter(~Exists(lately), is_demo=True, created__lt=since)
    for campaign in list(idle):
        with writes.next():
            lock(campaign.pk)
            if idle.filter(pk=campaign.pk).exists():  # it may have just been kept
                deleting.hide(campaign)
    deleting.purge_all()


def _expire_guests(writes: ShortWrites) -> None:
    while batch := list(_abandoned_guests().values_list("pk", flat=True)[:GUESTS_AT_ONCE]):
        with writes.next():
            # Locked, and then tested again: one may have just taken a seat.
            list(User.objects.filter(pk__in=batch).select_for_update().values("pk"))
            gone = list(_abandoned_guests().filter(pk__in=batch).values_list("pk", flat=True))
            Session.objects.filter(device__user__in=gone).delete()
            User.objects.filter(pk__in=gone).delete()


def _abandoned_guests() -> QuerySet[User]:
    """Any row that names a guest keeps them, their devices aside, whichever app it is in."""
    since = timezone.now() - MONTH
    guests = User.objects.filter(username=None, created__lt=since).exclude(devices__used__gte=since)
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.related_model is not Device:
            rows = relation.field.model._base_manager
            guests = guests.filter(~Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return guests


def _expire_keys(writes: ShortWrites) -> None:
    """A key is also a dice nonce: used again with the same seed, it would repeat known dice."""
    its_seeds_in_use = Seed.objects.filter(
        campaign=OuterRef("campaign"), ended=None, started__lte=OuterRef("created")
    )
    old = Action.objects.filter(~Exists(its_seeds_in_use), created__lt=timezone.now() - MONTH)
    pks, last = old.order_by("pk").values_list("pk", flat=True), 0
    while batch := list(pks.filter(pk__gt=last)[:KEYS_AT_ONCE]):
        with writes.next():
            Action.objects.filter(pk__in=batch).delete()
        last = batch[-1]
