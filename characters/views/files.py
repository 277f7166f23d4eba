"""Downloading a sheet, uploading one, and copying one to another campaign."""

import json
from collections.abc import Sequence

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from characters import quotas, services
from characters.access import owner_or_gm
from characters.files import sheet_file
from characters.models import Character
from characters.views import portraits
from characters.views.creating import first_page, say_how_it_fits
from characters.visibility import see
from rpgtools.campaigns import games, guests, seating
from rpgtools.campaigns.access import public, seated
from rpgtools.campaigns.acts import acting, acting_alone
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal, Unconfirmed
from rpgtools.server import size_limit
from rpgtools.text import isolated, listed
from rpgtools.web import downloads, uploads
from rpgtools.web.pages import HtmxRequest, go, pressed

UPLOAD = "characters/upload.html"


@owner_or_gm
def download(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    text = json.dumps(sheet_file.dump_for(character, seat), ensure_ascii=False, indent=2)
    return HttpResponse(f"{text}\n", headers=downloads.json_headers(character.name))


@public
@size_limit.accepts(sheet_file.SIZE, quotas.check)
def upload_alone(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return uploads.upload_page(request, UPLOAD, sheet_file.SIZE)
    try:
        quotas.admit(request)
        file = sheet_file.read(uploads.uploaded(request))
        owner = guests.user_for(request)
        with acting_alone(request):
            character = services.create_alone(owner, sheet_file.system_of(file), file=file)
    except Refusal as refusal:
        return uploads.upload_page(request, UPLOAD, sheet_file.SIZE, refusal)
    return _arrived(request, character)


@seated
@size_limit.accepts(sheet_file.SIZE)
def upload(request: HtmxRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return uploads.upload_page(request, UPLOAD, sheet_file.SIZE)
    try:
        file = sheet_file.read(uploads.uploaded(request))
        game, played = games.get(sheet_file.system_of(file)), seat.campaign.game
        if game != played:
            raise Refusal(f"This sheet is for {game.name}, and this campaign plays {played.name}.")
        npc = seat.is_gm and ("npc" in request.GET or sheet_file.split(file)[0].npc)
        with acting(request, seat) as act:
            character = services.create(act, file=file, npc=npc)
    except Refusal as refusal:
        return uploads.upload_page(request, UPLOAD, sheet_file.SIZE, refusal)
    if seat.is_gm and not npc and character.notes:
        messages.info(request, "The file’s notes are kept for the GMs. Its player won’t see them.")
    if seat.is_gm and sheet_file.split(file)[0].diary:
        messages.info(request, "The file’s diary is in the notebook, for the GMs alone.")
    return _arrived(request, character)


@owner_or_gm
def copy(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    seats = seats_elsewhere(request, seat, character)
    if request.method != "POST":
        context = {
            "character": see(character, seat),
            "seats": seats.values("uid", "name", "is_gm", "campaign__name"),
        }
        return render(request, "characters/copy.html", context)
    there = get_object_or_404(seats, uid=pressed(request)[1])
    with acting(request, there) as act:
        ask_if_there_already(request, act.seat, [character])
        copied = services.copy_of(act, character, seat)
        portraits.copy(request, character, copied)
    # The copy's page opens next, so switch to the seat that made it: another may not be let in.
    seating.hold(there, guests.user_for(request))
    return _arrived(request, copied)


def seats_elsewhere(
    request: HttpRequest, seat: Seat | None, character: Character
) -> QuerySet[Seat]:
    """This person's seats in other campaigns of the system. An NPC needs a GM's."""
    if seat and seat.watched:
        return Seat.objects.none()
    held = Seat.objects.filter(holdings__user=request.user.pk or 0, active=True)
    seats = held.filter(campaign__system=character.system).exclude(campaign=character.campaign)
    return (seats.filter(is_gm=True) if character.is_npc else seats).order_by("-pk")


def ask_if_there_already(request: HttpRequest, there: Seat, originals: Sequence[Character]) -> None:
    """Before a copy. It looks only among those whom that seat controls, so it tells no secret."""
    own = there.campaign.characters if there.is_gm else there.characters
    names = set(own.values_list("name", flat=True))
    if twice := [str(each) for each in originals if each.name in names]:
        who = listed([*twice[:3], f"{len(twice) - 3} more"] if len(twice) > 4 else twice)
        question = f"{isolated(there.campaign.name)} already has {who}. Copy all the same?"
        if request.POST.get("confirmed") != question:
            raise Unconfirmed(question)


def _arrived(request: HttpRequest, character: Character) -> HttpResponse:
    say_how_it_fits(request, character)
    return go(request, first_page(character))
