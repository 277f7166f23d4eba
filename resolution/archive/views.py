"""Exporting, importing and deleting a campaign in the browser."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from resolution.archive import deleting, reader, writer
from resolution.archive.importing import Import
from rpgtools.campaigns import guests, site_passphrase
from rpgtools.campaigns.access import gm_only, public
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.server import size_limit
from rpgtools.text import fold
from rpgtools.web import downloads, uploads
from rpgtools.web.forms import Text
from rpgtools.web.pages import HtmxRequest, go, posted, status_of

IMPORT = "resolution/archive/import.html"


class DeleteForm(forms.Form):
    use_required_attribute = False
    name = Text("To be sure, type the campaign’s name")


@gm_only
@require_safe
def export(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    name = f"{seat.campaign.name} {timezone.now():%Y-%m-%d}"
    return downloads.json_file(request, writer.export(seat.campaign), name)


@size_limit.accepts(reader.SIZE)
@public
def import_campaign(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        if site_passphrase.locked(request):
            return go(request, reverse("passphrase"))
        return uploads.upload_page(request, IMPORT, reader.SIZE)
    site_passphrase.admit(request, cost=5)
    try:
        checked = Import(uploads.uploaded(request))
        seat = guests.take_new_seat(request, "", checked.save)
    except Refusal as refusal:
        return uploads.upload_page(request, IMPORT, reader.SIZE, refusal)
    messages.success(
        request,
        f"{seat.campaign.name} is imported, and you are its GM. Send each player their new seat "
        "link; the old ones lead to the old table.",
    )
    return go(request, reverse("people", args=[seat.campaign.uid]))


@gm_only
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    form = DeleteForm(posted(request))
    if form.is_valid():
        if fold(form.cleaned_data["name"]) == fold(campaign.name):
            with acting(request, seat) as act:
                deleting.delete_campaign(act)
            messages.success(request, f"{campaign.name} has been deleted.")
            return go(request, reverse("home"))
        form.add_error("name", f"Nothing was deleted. This campaign is called {campaign.name}.")
    context = {
        "form": form,
        "entries": campaign.entries.count(),
        "characters": campaign.characters.count(),
    }
    return render(request, "resolution/archive/delete.html", context, status=status_of(form))
