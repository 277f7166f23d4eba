"""A campaign's settings. A change flags the sheets that no longer fit, and alters none."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from characters import systems
from characters.campaign_settings import change_settings
from characters.forms import CampaignSettingsForm, QuestionsForm
from characters.visibility import Cast
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.web import shown
from rpgtools.web.merging import MergingForm
from rpgtools.web.pages import HtmxRequest, go, pressed, status_of

CAMPAIGN, QUESTIONS, RULES = "campaign", "questions", "rules"


@gm_only
def settings(request: HtmxRequest, seat: Seat) -> HttpResponse:
    """Three forms, of which `?part=` names the one sent. With no button, it is only previewed."""
    forms, part = _forms(seat.campaign), request.GET.get("part", CAMPAIGN)
    if request.method != "POST":
        return _draw(request, seat, forms)
    if part not in forms:
        raise BadRequest
    if pressed(request)[0] != "save":
        sent = _forms(seat.campaign, request.POST)[part]
        changes = sent.changes()
    else:
        with acting(request, seat) as act:
            seat, sent = act.seat, _forms(act.campaign, request.POST)[part]
            changes = sent.changes()
            if not sent.errors:
                shown.check(request, _promise(_effects(seat, part, changes)))
                change_settings(act, sent, changes)
        if not sent.errors:
            messages.success(request, f"{part.capitalize()} saved.")
            return go(request, request.path)
    forms = _forms(seat.campaign)
    forms[part].after(sent)
    return _draw(request, seat, forms, part, _effects(seat, part, changes))


def _forms(campaign: Campaign, data: QueryDict | None = None) -> dict[str, MergingForm]:
    rules = systems.get(campaign.system).settings_form(campaign, data)
    return {
        CAMPAIGN: CampaignSettingsForm(data, row=campaign),
        QUESTIONS: QuestionsForm(data, row=campaign),
        **({RULES: rules} if rules else {}),
    }


def _effects(seat: Seat, part: str, changes: dict[str, Any]) -> Sequence[str]:
    if part != RULES or not changes:
        return ()
    system = systems.get(seat.campaign.system)
    return system.settings_effects(seat.campaign, changes, Cast(seat).rows)


def _promise(effects: Sequence[str]) -> shown.Facts:
    return {"What saving does": " ".join(effects)}


def _draw(
    request: HtmxRequest,
    seat: Seat,
    forms: dict[str, MergingForm],
    part: str = "",
    effects: Sequence[str] = (),
) -> HttpResponse:
    context = {
        "general": forms[CAMPAIGN],
        "questions": forms[QUESTIONS],
        "rules": forms.get(RULES),
        "effects": effects,
        "promise": _promise(effects),
        "misfits": [seen for seen in Cast(seat).seen if seen.breaches and seen.locked],
        "links": systems.get(seat.campaign.system).gm_links(seat.campaign),
    }
    partial = f"#{part}" if part and request.htmx else ""
    status = status_of(forms[part]) if part else 200
    return render(request, f"characters/settings.html{partial}", context, status=status)
