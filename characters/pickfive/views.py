from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from characters import services
from characters.pickfive.forms import PasteForm
from characters.pickfive.rules import files
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.text import counted
from rpgtools.web.pages import HtmxRequest, go, posted, status_of


@gm_only
def paste(request: HtmxRequest, seat: Seat) -> HttpResponse:
    form = PasteForm(posted(request))
    if not form.is_valid():
        template = "characters/pickfive/paste.html" + ("#form" if request.htmx else "")
        return render(request, template, {"form": form}, status=status_of(form))
    npcs, hidden = form.cleaned_data["lines"], not form.cleaned_data["shown"]
    with acting(request, seat) as act:
        for npc in npcs:
            sheet = {"name": npc.name, **files.write(npc.sheet)}
            services.create(act, file=sheet, npc=True, hidden=hidden)
    secrecy = ", hidden from the players" if hidden else ""
    messages.success(request, f"Added {counted(len(npcs), 'NPC')}{secrecy}.")
    return go(request, seat.campaign.get_absolute_url())
