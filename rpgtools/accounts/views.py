"""The optional username and password. Each view touches only the account of whoever asks."""

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.db import IntegrityError, transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from rpgtools.accounts import people, seat_sharing
from rpgtools.accounts.forms import (
    ConfirmForm,
    NewPasswordForm,
    PassphraseForm,
    SignInForm,
    SignUpForm,
)
from rpgtools.campaigns import devices, guests, site_passphrase
from rpgtools.campaigns.access import public
from rpgtools.campaigns.acts import acting_alone
from rpgtools.campaigns.models import User
from rpgtools.refusal import Refusal
from rpgtools.web import throttles
from rpgtools.web.pages import go, pressed, status_of

TAKEN = "That username is taken. Choose another or, if it is yours, sign in."


@public
@sensitive_post_parameters()
def account(request: HttpRequest) -> HttpResponse:
    user = request.user
    if isinstance(user, User) and user.username:
        return _change_password(request, user)
    form = SignUpForm(_attempt(request))
    if form.is_valid():
        if _sign_up(request, **form.cleaned_data):
            messages.success(request, "Your account is ready. Sign in with it on any device.")
            return redirect("home")
        form.add_error("username", TAKEN)
    return _page(request, "sign_up", form)


@public
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    guest = request.user if isinstance(request.user, User) else None
    if guest and guest.username:
        return redirect("account")
    form = SignInForm(_attempt(request))
    if not form.is_valid():
        return _page(request, "sign_in", form)
    user = auth.authenticate(request, **form.cleaned_data)
    if isinstance(user, User):
        with transaction.atomic():
            if guest:
                people.merge(guest, user)
            guests.sign_in(request, user)
            guests.keep_lost_devices_out(request, user)
        messages.success(request, f"Signed in as {user.username}.")
        return redirect("home")
    if getattr(request, "axes_locked_out", False):
        minutes = settings.AXES_COOLOFF_TIME.seconds // 60
        form.add_error("password", f"Too many wrong passwords. Try again in {minutes} minutes.")
        return _page(request, "sign_in", form, status=throttles.Throttled.status)
    form.add_error("password", "That username and password don't match.")
    return _page(request, "sign_in", form)


@public
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if isinstance(user := auth.get_user(request), User):
        if not user.username:
            raise Refusal("Choose a username and password first, or you could not get back in.")
        auth.logout(request)
        devices.wake_streams(user)
        messages.success(request, "Signed out.")
    return redirect("home")


@public
def list_devices(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        return go(request, reverse("sign_in"))
    others, sharers = devices.others(request, user), seat_sharing.sharers(user)
    if request.method == "POST":
        _, uid = pressed(request)
        with acting_alone(request):
            devices.sign_out(user, others.filter(uid=uid))
            for sharer in sharers:
                if sharer.uid == uid:
                    seat_sharing.shut_out(sharer)
        messages.success(request, "That device is signed out.")
        return go(request, request.path)
    context = {
        "this": user.devices.filter(session=request.session.session_key).first(),
        "others": others.order_by(F("used").desc(nulls_last=True)),
        "sharers": sharers,
    }
    return render(request, "accounts/devices.html", context)


@public
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        return redirect("home")
    form = ConfirmForm(user, _attempt(request))
    if form.is_valid() and pressed(request)[0] == "delete":
        people.delete(user)
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    run, alone = people.run_by(user), list(people.run_only_by(user))
    return _page(request, "delete", form, run=run, alone=alone)


@public
@sensitive_post_parameters()
def passphrase(request: HttpRequest) -> HttpResponse:
    if not site_passphrase.locked(request):
        return redirect("home")
    form = PassphraseForm(_attempt(request))
    if form.is_valid():
        if site_passphrase.unlock(request, form.cleaned_data["passphrase"]):
            messages.success(request, "You can now start campaigns from this browser.")
            return redirect("home")
        form.add_error("passphrase", "That is not the passphrase. Ask whoever runs this site.")
    return _page(request, "passphrase", form)


def _sign_up(request: HttpRequest, username: str, password: str) -> bool:
    """The guest becomes the account, so there is nothing to move."""
    if User.objects.filter(username=username).exists():
        return False
    user = User.objects.get(pk=guests.user_for(request).pk)
    user.username = username
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save(update_fields=["username", "password"])
    except IntegrityError:
        return False
    _stay_signed_in(request, user)
    return True


def _change_password(request: HttpRequest, user: User) -> HttpResponse:
    sharers = seat_sharing.sharers(user)
    form = NewPasswordForm(user, _attempt(request), shared=bool(sharers))
    if not form.is_valid():
        return _page(request, "account", form)
    done = "Your password is changed, and your other devices are signed out"
    if form.cleaned_data.get("keep_shared"):
        done += ", except those that came by a link"
    elif sharers:
        done += ". The seat links that they came by are replaced"
        for sharer in sharers:
            seat_sharing.shut_out(sharer)
    user.set_password(form.cleaned_data["new_password"])
    with transaction.atomic():
        user.save(update_fields=["password"])
        devices.sign_out(user, devices.others(request, user))
    _stay_signed_in(request, user)
    messages.success(request, f"{done}.")
    return redirect("account")


def _stay_signed_in(request: HttpRequest, user: User) -> None:
    """A new password gives this browser a new session, and a copy of its old cookie nothing."""
    auth.update_session_auth_hash(request, user)
    devices.note(request, user)
    devices.wake_streams(user)


def _attempt(request: HttpRequest) -> QueryDict | None:
    """What was posted. Checking a password is slow by design, so attempts are counted."""
    if request.method != "POST":
        return None
    throttles.PASSWORDS.spend(throttles.address_of(request))
    return request.POST


def _page(
    request: HttpRequest, name: str, form: forms.Form, status: int = 0, **more: object
) -> HttpResponse:
    status = status or status_of(form)
    return render(request, f"accounts/{name}.html", {"form": form, **more}, status=status)
