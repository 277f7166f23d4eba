from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from characters import crowds, tags
from characters.pickfive.forms import PasteForm
from characters.pickfive.rules import files
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.text import counted, listed
from rpgtools.web.pages import HtmxRequest, go, posted, pressed, status_of

TEMPLATE = "characters/pickfive/paste.html"


@gm_only
def paste(request: HtmxRequest, seat: Seat) -> HttpResponse:
    form = PasteForm(posted(request))
    template = TEMPLATE + ("#form" if request.htmx else "")
    if not pressed(request)[0]:  # only a redraw, so the reading alone says what is wrong
        typed = PasteForm(initial=request.POST.dict())
        return render(request, template, _understood(form, seat) | {"form": typed})
    if not form.is_valid():
        return render(request, template, _understood(form, seat), status=status_of(form))
    pasted, hidden = form.pasted, not form.cleaned_data["shown"]
    on_stage = form.cleaned_data["on_stage"]
    newcomers = [crowds.Newcomer(npc.name, files.write(npc.sheet)) for npc in pasted.npcs]
    with acting(request, seat) as act:
        npcs = crowds.add(act, newcomers, hidden=hidden, on_stage=on_stage)
        tags.add(act, npcs, form.cleaned_data["tags"])
    secrecy = ", hidden from the players" if hidden else ""
    where = "" if on_stage else " They wait off stage."
    skipped = [str(each.line) for each in pasted.readings if each.left_out]
    lines = f" Left out: line{'s' * (len(skipped) > 1)} {listed(skipped)}." if skipped else ""
    messages.success(request, f"Added {counted(len(pasted.npcs), 'NPC')}{secrecy}.{lines}{where}")
    return go(request, reverse("table" if on_stage else "cast", args=[seat.campaign.uid]))


def _understood(form: PasteForm, seat: Seat) -> dict[str, Any]:
    form.is_valid()
    readings = form.pasted.readings
    typed = (form["lines"].value() or "").strip()
    return {
        "form": form,
        "readings": readings,
        "read": sum(bool(each.npc) for each in readings),
        "bad": sum(bool(each.error) for each in readings),
        "refusal": form["lines"].errors if typed and not readings else (),
        "in_the_cast": set(seat.campaign.characters.values_list("name", flat=True)),
    }
