"""Conditions, gear that changes hands, and the GM's word on invented Specializations."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters.access import owner_or_gm, sheet_gm
from characters.arabian import in_play, list_changes
from characters.arabian.campaign_rules import lists_of
from characters.arabian.forms.gear import ItemForm, designed_item
from characters.arabian.rules.sheet import Condition, named
from characters.arabian.store import sheet_of
from characters.editing import editing, editing_as_gm
from characters.models import Character
from characters.visibility import see
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.web.pages import done, pressed, status_of


@owner_or_gm
@require_POST
def conditions(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    verb, name = pressed(request)
    if verb not in ("mark", "clear") or name not in list(Condition):
        raise BadRequest
    with editing(request, seat, character) as act:
        (in_play.mark if verb == "mark" else in_play.clear)(act, character, Condition(name))
    return done(request)


@sheet_gm
def gear(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    verb, name = pressed(request)
    lists = lists_of(seat.campaign)
    form = ItemForm(lists, sheet_of(character), request.POST if verb == "design" else None)
    item = designed_item(form) if verb == "design" else named(lists.gear, name)
    if verb not in ("give", "design", "take") or form.errors:
        context = {"character": see(character, seat), "form": form, "catalogue": lists.gear}
        return render(request, "characters/arabian/gear.html", context, status=status_of(form))
    summary = f"Took {name}" if verb == "take" else f"Gave {item}"
    with editing_as_gm(request, seat, character, summary) as act:
        if verb == "take":
            in_play.take(act, character, name)
        elif item:
            in_play.give(act, character, item)
        else:
            raise Refusal("That item is no longer on the campaign’s list.")
    return done(request)


@sheet_gm
@require_POST
def inventions(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    verb, name = pressed(request)
    if verb not in ("approve", "list", "decline"):
        raise BadRequest
    with editing_as_gm(request, seat, character, f"Ruled on {name}") as act:
        act.go_to(None)  # a build belongs to no scene
        invented = in_play.invention(character, name)
        if verb == "decline":
            in_play.decline_invention(act, character, name)
        else:
            in_play.approve_invention(act, character, name)
        if verb == "list" and invented.function:
            list_changes.add_specialization(act, invented.name, invented.function)
    return done(request)
