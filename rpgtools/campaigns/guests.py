"""Guests: users who have given nothing but, perhaps, a name."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from rpgtools.campaigns import devices, seating
from rpgtools.campaigns.acts import key_of, lock
from rpgtools.campaigns.models import Holding, Seat, User
from rpgtools.refusal import Gone, Refusal
from rpgtools.text import counted
from rpgtools.web import throttles

RETRY_WINDOW = timedelta(minutes=5)
# Repeating a form's key gives the seat that it made, so only a key this long is remembered.
UNGUESSABLE = 16


def user_for(request: HttpRequest, name: str = "") -> User:
    """The browser's user, who is made now if this is their first time."""
    user = request.user
    if not isinstance(user, User):
        throttles.GUESTS.spend(throttles.address_of(request))
        user = User(name=name)
        user.set_unusable_password()
        user.save()
        # Signing in renews the CSRF token, and so expires the forms in other tabs. A new guest has
        # nothing yet that an old token could reach.
        token = request.META.get("CSRF_COOKIE")
        sign_in(request, user)
        if token:
            request.META["CSRF_COOKIE"] = token
    elif name and name != user.name:
        user.name = name
        user.save(update_fields=["name"])
    return user


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])


def take_seat(request: HttpRequest, seat: Seat) -> None:
    """Hold a seat that exists already, as its link allows."""
    user = user_for(request)
    with transaction.atomic():
        lock(seat.campaign_id)  # or a link that is being replaced could let one more device in
        if not Seat.objects.filter(pk=seat.pk, token=seat.token).exists():
            raise Gone("That link has just been replaced. Ask the GM for the new one.")
        seating.hold(seat, user)
        keep_lost_devices_out(request, user)


def keep_lost_devices_out(request: HttpRequest, user: User) -> None:
    if count := devices.enforce_lockouts(request, user):
        messages.info(
            request,
            f"A seat link of yours was replaced, so we signed out {counted(count, 'other device')} "
            "of your account. Sign in again on those that you still have.",
        )


def take_new_seat(request: HttpRequest, name: str, make: Callable[[], Seat]) -> Seat:
    """Make a seat and hold it. A double tap makes one, even before the browser has a cookie."""
    key = key_of(request)
    made_with = key if len(key) >= UNGUESSABLE else None
    user = user_for(request, name)
    try:
        with transaction.atomic():
            seat = make()
            seating.hold(seat, user, made_with)
    except (IntegrityError, Refusal):
        recent = Holding.objects.filter(made_with=key, chosen__gt=timezone.now() - RETRY_WINDOW)
        if (first := recent.first()) is None:
            raise
        seat = first.seat
        seating.hold(seat, user)
    return seat
