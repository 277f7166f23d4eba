"""A campaign's settings. A change flags the sheets that no longer fit, and alters none."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from characters import systems
from characters.campaign_settings import change_settings
from characters.forms import CampaignSettingsForm
from characters.visibility import Cast
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.web.forms import MergingForm
from rpgtools.web.pages import HtmxRequest, go, posted, pressed, status_of


@gm_only
def settings(request: HtmxRequest, seat: Seat) -> HttpResponse:
    """Two forms, of which `?part=` names the one sent. With no button, it is only previewed."""
    campaign, system = seat.campaign, systems.get(seat.campaign.system)
    sent, part = posted(request), request.GET.get("part", "campaign")
    general = CampaignSettingsForm(sent if part == "campaign" else None, row=campaign)
    rules = system.settings_form(campaign, sent if part == "rules" else None)
    form, partial = (rules, "#rules") if rules and part == "rules" else (general, "#general")
    changes = form.changes() if sent else {}

    if sent and not form.errors:
        if pressed(request)[0] == "save":
            return _save(request, seat, form, changes)
        # A preview saves nothing, so keep comparing with the values that the page was drawn with.
        form.base = sent.get("base", form.base)

    cast = Cast(seat)
    context = {
        "general": general,
        "rules": rules,
        "effects": system.settings_effects(campaign, changes, cast.rows) if form is rules else (),
        "misfits": [seen for seen in cast.seen if seen.breaches and seen.locked],
        "links": system.gm_links(campaign),
    }
    template = "characters/settings.html" + (partial if sent and request.htmx else "")
    return render(request, template, context, status=status_of(form))


def _save(
    request: HtmxRequest, seat: Seat, form: MergingForm, changes: dict[str, Any]
) -> HttpResponse:
    with acting(request, seat) as act:
        change_settings(act, form, changes)
    messages.success(request, "Settings saved.")
    return go(request, request.path)
