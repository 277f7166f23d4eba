"""Someone whom a player has met: what is public, and the player's own notes on them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters import met, notes
from characters.forms import PersonForm
from characters.met import Person
from characters.visibility import see
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import HtmxRequest, status_of


@seated
def person(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    """A page, or what a card opens in the dialog. Whoever controls them has the sheet instead."""
    found = _find(seat, uid)
    character = found.character
    in_dialog = request.htmx.target in ("dialog-body", f"person-{found.uid}")
    if character and character.controlled_by(seat):
        return redirect("character_tools" if in_dialog else "sheet", character.uid)
    masks = met.masks(seat, found)
    answers = notes.earlier_answers(character, seat) if character else []
    context = {
        "person": found,
        "character": character and see(character, seat),
        "form": PersonForm(seat, found),
        "writings": notes.on_masks(seat, masks) + answers,
        "subjects": [each.uid for each in (found, *masks)],
        "in_dialog": in_dialog,
    }
    return render(request, "characters/person.html" + "#person" * in_dialog, context)


@seated
@require_POST
def person_notes(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    with acting(request, seat) as act:
        if act.seat.is_gm:
            raise Http404
        found = _find(act.seat, uid)
        sent = PersonForm(act.seat, found, request.POST)
        if sent.merge():
            with act.within(None):
                act.redraw(only(act.seat))
    context = {"person": found, "form": PersonForm(seat, found).after(sent)}
    return render(request, "characters/person.html#notes", context, status=status_of(sent))


def _find(seat: Seat, uid: str) -> Person:
    found = met.find(seat, uid)
    if found is None or (seat.is_gm and not found.character):
        raise Http404
    return found
