"""A character's saved moves, in their dialog."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters import moves
from characters.access import owner_or_gm
from characters.editing import editing
from characters.models import Character
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.web.forms import Text
from rpgtools.web.pages import done, pressed


class NameForm(forms.Form):
    name = Text("New name")


@owner_or_gm
@require_POST
def change_move(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    form, (verb, uid) = NameForm(request.POST), pressed(request)
    if verb not in ("rename", "delete") or not uid.isalnum():
        raise BadRequest
    with editing(request, seat, character) as act:
        if verb == "delete":
            moves.delete(character, uid)
        elif form.is_valid():
            moves.rename(character, uid, form.cleaned_data["name"])
        else:
            raise Refusal(str(form.errors["name"][0]))
        if act:
            act.stale(only(character.seat))
    return done(request)
