"""The browsers in which a user is signed in: keeping their list, and signing them out."""

import time
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib.sessions.models import Session
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone

from rpgtools.campaigns import signals
from rpgtools.campaigns.access import View
from rpgtools.campaigns.models import Device, Lockout, Seat, User
from rpgtools.web import user_agents

NOTED = "noted"  # in the session: when its device's row was last brought up to date
NOTE_EVERY = 60 * 60  # seconds


def middleware(get_response: View) -> View:
    def noting(request: HttpRequest) -> HttpResponseBase:
        due = time.time() > request.session.get(NOTED, 0) + NOTE_EVERY
        if due and isinstance(request.user, User):
            with suppress(DatabaseError):  # pages can still be read while the disk is full
                note(request, request.user)
        return get_response(request)

    return noting


def note(request: HttpRequest, user: User, **_: Any) -> None:
    """Record that this browser is in use. That renews its cookie, a guest's only way in."""
    if request.session.session_key is None:
        request.session.save()
    browser = user_agents.describe(request.META.get("HTTP_USER_AGENT", ""))
    now = {"user": user, "browser": browser, "used": timezone.now()}
    Device.objects.update_or_create(session_id=request.session.session_key, defaults=now)
    request.session[NOTED] = int(time.time())


def signed_in(user: User) -> QuerySet[Device]:
    return user.devices.filter(session__expire_date__gt=timezone.now())


def others(request: HttpRequest, user: User) -> QuerySet[Device]:
    """The user's devices, but for the one that is asking."""
    return signed_in(user).exclude(session=request.session.session_key)


def sign_out(user: User, devices: QuerySet[Device]) -> int:
    """Returns how many there were."""
    keys = list(devices.values_list("session", flat=True))
    if keys:
        Session.objects.filter(pk__in=keys).delete()
        wake_streams(user)
    return len(keys)


def wake_streams(user: User) -> None:
    """A stream that is woken checks its device and its seat, and ends if either is gone."""
    for campaign_id in set(user.holdings.values_list("seat__campaign", flat=True)):
        transaction.on_commit(partial(signals.committed.send, User, campaign_id=campaign_id))


def lock_out(user_ids: list[int], seat: Seat) -> None:
    """These users have lost the seat, and any of their devices may be in the wrong hands."""
    devices = Device.objects.filter(user__in=user_ids).exclude(lockouts__seat=seat)
    Lockout.objects.bulk_create(Lockout(device=device, seat=seat) for device in devices)


def enforce_lockouts(request: HttpRequest, user: User) -> int:
    """Call when a user has gained seats. Signs out the devices that must not follow them in."""
    lockouts = Lockout.objects.filter(device__user=user, seat__holdings__user=user)
    count = sign_out(user, others(request, user).filter(pk__in=lockouts.values("device")))
    lockouts.delete()
    return count
