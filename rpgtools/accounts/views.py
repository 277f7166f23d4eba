"""The optional username and password. Each view touches only the account of whoever asks."""

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from rpgtools.accounts import people
from rpgtools.accounts.forms import (
    ConfirmForm,
    NewPasswordForm,
    PassphraseForm,
    SignInForm,
    SignUpForm,
)
from rpgtools.campaigns import guests, site_passphrase
from rpgtools.campaigns.access import public
from rpgtools.campaigns.models import User
from rpgtools.refusal import Refusal
from rpgtools.web import throttles
from rpgtools.web.pages import pressed, status_of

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
        people.challenge_streams(user)
        messages.success(request, "Signed out.")
    return redirect("home")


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
    auth.update_session_auth_hash(request, user)
    return True


def _change_password(request: HttpRequest, user: User) -> HttpResponse:
    form = NewPasswordForm(user, _attempt(request))
    if not form.is_valid():
        return _page(request, "account", form)
    user.set_password(form.cleaned_data["new_password"])
    user.save(update_fields=["password"])
    auth.update_session_auth_hash(request, user)
    people.challenge_streams(user)
    messages.success(request, "Your password is changed, and your other devices are signed out.")
    return redirect("account")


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
