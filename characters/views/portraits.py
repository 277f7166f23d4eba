"""Choosing, cropping and removing a portrait."""

import io
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from characters import portraits
from characters.access import owner_or_gm, sheet_gm
from characters.editing import editing
from characters.models import Character
from characters.portraits import FALSE_FACE, TRUE_FACE
from rpgtools import limits
from rpgtools.campaigns.acts import check_may_act
from rpgtools.campaigns.models import Crop, Picture, Seat
from rpgtools.campaigns.models.pictures import MOST_ZOOM
from rpgtools.campaigns.pictures import preparing, store
from rpgtools.refusal import Gone, Refusal
from rpgtools.server import size_limit
from rpgtools.web import uploads
from rpgtools.web.pages import INVALID, HtmxRequest, pressed

CHANGED = "That portrait has been changed or removed meanwhile."


class CropForm(forms.Form):
    zoom = forms.IntegerField(label="Zoom", min_value=100, max_value=MOST_ZOOM)
    across = forms.IntegerField(label="Left to right", min_value=0, max_value=100)
    down = forms.IntegerField(label="Top to bottom", min_value=0, max_value=100)


def chooser(character: Character, column: str = TRUE_FACE) -> dict[str, Any]:
    """What characters/portrait.html draws, for whoever controls the character."""
    false = column == FALSE_FACE
    return {
        "id": "false-portrait" if false else "portrait",
        "false": false,
        "label": "False face" if false else "Portrait",
        "name": character.false_name if false else str(character),
        "character": character.uid,
        "picture": getattr(character, column),
        "limit": limits.PICTURE_FILE,
        "too_large": preparing.FAULTS["size"],
    }


def copy(request: HttpRequest, original: Character, to: Character) -> None:
    if not portraits.copy(original, to):
        messages.warning(
            request, f"There is no room here for {to}’s portrait, so it was not copied."
        )


def _may_send(request: HttpRequest, seat: Seat | None, character: Character) -> None:
    store.check_upload(request, seat, character.portrait_id)


def _may_send_false(request: HttpRequest, seat: Seat, character: Character) -> None:
    if not character.alias:
        raise Refusal(f"{character} has no false name. Give them one first.")
    store.check_upload(request, seat, character.alias_portrait_id)


@owner_or_gm
@size_limit.accepts(limits.PICTURE_FILE, _may_send)
@require_POST
def portrait(request: HtmxRequest, seat: Seat | None, character: Character) -> HttpResponse:
    return _change(request, seat, character, TRUE_FACE)


@sheet_gm
@size_limit.accepts(limits.PICTURE_FILE, _may_send_false)
@require_POST
def false_portrait(request: HtmxRequest, seat: Seat, character: Character) -> HttpResponse:
    return _change(request, seat, character, FALSE_FACE)


def _change(
    request: HtmxRequest, seat: Seat | None, character: Character, column: str
) -> HttpResponse:
    verb, uid = pressed(request)
    if verb == "remove":
        with editing(request, seat, character):
            _check_still(character, column, uid)
            portraits.remove(character, column)
        return _answer(request, character, column)

    if seat and column == FALSE_FACE:
        _may_send_false(request, seat, character)
    else:
        _may_send(request, seat, character)
    false_name, file = character.alias_uid, uploads.uploaded(request)
    try:
        picture = preparing.for_request(request, file, side=limits.PORTRAIT_SIDE, crop=Crop())
    except preparing.BadPicture as refusal:
        if not request.htmx:
            raise
        context = {"chooser": chooser(character, column), "error": refusal}
        return render(request, "characters/portrait.html", context, status=INVALID)
    with editing(request, seat, character):
        if column == FALSE_FACE and character.alias_uid != false_name:
            raise Refusal("Their false name has changed meanwhile. Choose the picture again.")
        portraits.put(character, column, picture)
    return _answer(request, character, column)


@owner_or_gm
def crop(request: HtmxRequest, seat: Seat | None, character: Character, uid: str) -> HttpResponse:
    is_false = character.alias_portrait and character.alias_portrait.uid == uid
    column = FALSE_FACE if is_false else TRUE_FACE
    if request.method != "POST":
        picture = _check_still(character, column, uid)
        form = CropForm(initial=(picture.crop or Crop())._asdict())
        context = {"form": form, "picture": picture, "action": request.path}
        return render(request, "characters/crop.html", context)

    if seat:
        check_may_act(seat)
    picture, form = _check_still(character, column, uid), CropForm(request.POST)
    if not form.is_valid():
        raise Refusal("That crop lies outside the picture.")
    data = get_object_or_404(Picture.objects.defer(None), pk=picture.pk).data
    cropped = preparing.for_request(request, io.BytesIO(data), crop=Crop(**form.cleaned_data))
    with editing(request, seat, character):
        _check_still(character, column, uid)
        portraits.put(character, column, cropped)
    return _answer(request, character, column)


def _check_still(character: Character, column: str, uid: str) -> Picture:
    picture: Picture | None = getattr(character, column)
    if picture is None or picture.uid != uid:
        raise Gone(CHANGED)
    return picture


def _answer(request: HtmxRequest, character: Character, column: str) -> HttpResponse:
    if not request.htmx:
        return redirect(character)
    response = render(request, "characters/portrait.html", {"chooser": chooser(character, column)})
    return trigger_client_event(response, "done")
