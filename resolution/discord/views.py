"""The campaign's webhook, on the settings page, and a page for each player's own."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from resolution.discord import addresses, webhooks
from resolution.discord.models import Webhook
from rpgtools.campaigns.access import gm_only, seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.web import throttles
from rpgtools.web.pages import INVALID, HtmxRequest, go, pressed

VERBS = {"test": webhooks.send_test, "resume": webhooks.resume, "disconnect": webhooks.disconnect}


class ConnectForm(forms.Form):
    # As a password, it is never drawn again, nor kept in a draft.
    webhook = forms.CharField(
        label="Discord webhook",
        required=False,
        widget=forms.PasswordInput(
            {"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}
        ),
        help_text="Whoever has this address can post in the channel, so it is never shown again.",
    )

    def clean_webhook(self) -> addresses.Address:
        try:
            return addresses.parse(self.cleaned_data["webhook"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


@gm_only
@require_POST
@sensitive_post_parameters()
def campaign_webhook(request: HtmxRequest, seat: Seat) -> HttpResponse:
    return _act(request, seat, None)


@seated
@sensitive_post_parameters()
def seat_webhook(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    if request.method == "POST":
        return _act(request, seat, uid)
    return render(request, "resolution/discord/page.html", panel(seat, _player(seat, uid)))


def panel(seat: Seat, whose: Seat | None) -> dict[str, Any]:
    """What `panel.html` shows of a player's webhook, or of the campaign's. Never the address."""
    found = Webhook.objects.filter(campaign=seat.campaign_id, seat=whose)
    shown = ("connected_by__name", "delivered", "trouble", "stopped", "missed", "not_before")
    webhook = found.values(*shown, "failures").first() if seat.campaign.is_relayed else None
    tests = found.filter(deliveries__isnull=False, deliveries__entry=None)
    return {
        "whose": whose,
        "webhook": webhook,
        "testing": bool(webhook) and tests.exists(),
        "switched_on": settings.DISCORD,
        "form": ConnectForm(auto_id="discord-%s"),
        "action": _page_of(seat, whose) if whose else reverse("discord", args=[seat.campaign.uid]),
    }


def _act(request: HtmxRequest, seat: Seat, uid: str | None) -> HttpResponse:
    verb, form = pressed(request)[0], ConnectForm(request.POST, auto_id="discord-%s")
    with acting(request, seat) as act:
        whose = _player(act.seat, uid) if uid else None
        if verb not in ("connect", *VERBS):
            raise BadRequest
        if verb != "disconnect":
            throttles.WEBHOOKS.spend(throttles.address_of(request))
        if verb in VERBS:
            webhook = act.campaign.webhooks.filter(seat=whose).first()
            if webhook is None:
                raise Refusal("That webhook is no longer connected. Reload the page.")
            VERBS[verb](act, webhook)
        elif form.is_valid():
            webhooks.connect(act, whose, form.cleaned_data["webhook"])
    invalid = verb == "connect" and not form.is_valid()
    if not (invalid or request.htmx):
        return go(request, _page_of(seat, whose))
    context = panel(act.seat, whose) | ({"form": form} if invalid else {})
    template = f"resolution/discord/{'panel' if request.htmx else 'page'}.html"
    return render(request, template, context, status=INVALID if invalid else 200)


def _player(seat: Seat, uid: str) -> Seat:
    """A GM looks after any player's webhook, and a player their own."""
    players = seat.campaign.seats.filter(active=True, is_gm=False)
    return get_object_or_404(players if seat.is_gm else players.filter(pk=seat.pk), uid=uid)


def _page_of(seat: Seat, whose: Seat | None) -> str:
    if whose:
        return reverse("seat_discord", args=[seat.campaign.uid, whose.uid])
    return reverse("settings", args=[seat.campaign.uid]) + "#discord"
