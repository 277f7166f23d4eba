"""A campaign's settings. A change flags the sheets that no longer fit, and alters none."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters import systems
from characters.forms import CampaignSettingsForm
from characters.seeing import Cast
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.words import Kind, Words, register
from rpgtools.forms import MergingForm
from rpgtools.pages import go, is_htmx, posted, pressed, status_of

SETTINGS = register(Kind("settings", "Settings", in_recap=False))


@gm_only
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, system = seat.campaign, systems.get(seat.campaign.system)
    sent = posted(request)
    which = request.GET.get("part", "campaign")
    general = CampaignSettingsForm(campaign, sent if which == "campaign" else None)
    rules = system.settings_form(campaign, sent if which == "rules" else None)
    form = rules if rules and which == "rules" else general
    changes = form.changes() if sent else {}
    if pressed(request)[0] == "save" and not form.errors:
        with acting(request, seat) as act:
            if changes:
                form.store(changes)
                told = "; ".join(
                    f"{form[name].label}: {_said(form, name, v)}" for name, v in changes.items()
                )
                act.log(SETTINGS, Words(text=f"The GM changes the settings. {told}."))
                act.stale()
        messages.success(request, "Settings saved.")
        return go(request, request.path)
    if sent and not form.errors:
        form.base = sent.get("base", form.base)  # nothing is saved yet, so the page's base stands
    cast = Cast(seat)
    context = {
        "general": general,
        "rules": rules,
        "effects": system.settings_effects(campaign, changes, cast.rows) if form is rules else (),
        "misfits": [seen for seen in cast.seen if seen.breaches and seen.locked],
        "links": system.gm_links(campaign),
    }
    partial = f"#{'rules' if form is rules else 'general'}" if is_htmx(request) and sent else ""
    return render(request, f"characters/settings.html{partial}", context, status=status_of(form))


def _said(form: MergingForm, name: str, value: object) -> str:
    if isinstance(value, bool) or value is None:
        return "on" if value else "off"
    labels = {str(key): label for key, label in getattr(form.fields[name], "choices", ())}
    return str(labels.get(str(value), value))
