"""A character's dialog, and its buttons: statuses, approval, secrecy and who plays them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from characters import disclosure, notes, onlookers, services, systems, tags
from characters.access import owner_or_gm, sheet_gm
from characters.editing import editing, editing_as_gm
from characters.forms import AliasForm, GMNotesForm, StatusForm
from characters.models import Character
from characters.problems import breaches
from characters.visibility import problems, see
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.audiences import TABLE, everyone, only
from rpgtools.campaigns.models import Seat
from rpgtools.web import old_pages, shown
from rpgtools.web.pages import INVALID, HtmxRequest, done, go, is_showing, pressed


@owner_or_gm
def tools(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponseBase:
    if request.method == "POST":
        return old_pages.forward(request, OLD_BUTTONS)
    return _dialog(request, seat, character)


@owner_or_gm
@require_POST
def add_status(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    """The suggested status that was tapped, or else the one that was typed."""
    text = pressed(request)[1]
    if text not in systems.get(character.system).suggested_statuses:
        form = StatusForm(request.POST)
        if not form.is_valid():
            return _dialog(request, seat, character, status_form=form)
        text = form.cleaned_data["status"]
    with editing(request, seat, character) as act:
        services.add_status(act, character, text)
    return done(request)


@owner_or_gm
@require_POST
def clear_status(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    with editing(request, seat, character) as act:
        services.clear_status(act, character, pressed(request)[1])
    return done(request)


@owner_or_gm
@require_POST
def submit(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    with editing(request, seat, character):
        services.submit(character)
    return done(request)


@owner_or_gm
@require_POST
def delete(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    if seat is None:
        services.delete(None, character)
        return go(request, "/")
    with acting(request, seat) as act:
        services.delete(act, get_object_or_404(Character, pk=character.pk))
        onlookers.check_confirmed(request, act)
    return go(request, seat.campaign.get_absolute_url())


@sheet_gm
@require_POST
def set_alias(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    """With a Reveal button, they also appear, under the name that has been typed."""
    with editing_as_gm(request, seat, character) as act:
        sent = AliasForm(request.POST, row=character)
        sent.merge()
        verb, player = pressed(request)
        if verb == "reveal" and not sent.errors:
            players = act.campaign.seats.filter(active=True)
            to = only(get_object_or_404(players, uid=player)) if player else TABLE
            disclosure.reveal(act, character, to)
    if sent.errors:
        return _dialog(request, seat, character, alias_form=AliasForm(row=character).after(sent))
    return done(request)


@sheet_gm
@require_POST
def unmask(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        disclosure.unmask(act, character)
    return done(request)


@sheet_gm
@require_POST
def reveal(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        disclosure.reveal(act, character)
    return done(request)


@sheet_gm
@require_POST
def hide(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character):
        disclosure.hide(character)
    return done(request)


@sheet_gm
@require_POST
def enter_scene(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        disclosure.set_in_scene(act, character, True)
    return done(request)


@sheet_gm
@require_POST
def leave_scene(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        disclosure.set_in_scene(act, character, False)
    return done(request)


@sheet_gm
@require_POST
def approve(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        act.go_to(None)  # a sheet's approval belongs to no scene
        breach = next((each.message for each in breaches(problems(character))), "")
        gains = systems.get(character.system).gains(character)
        shown.check(request, {"Gains": gains, "Breach": breach})
        services.approve(act, character, exception=pressed(request)[1] == "exception")
    return done(request)


@sheet_gm
@require_POST
def reopen(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        act.go_to(None)
        services.reopen(act, character)
    return done(request)


@sheet_gm
@require_POST
def hand_over(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        players, uid = act.campaign.seats.filter(active=True), pressed(request)[1]
        services.hand_to(act, character, get_object_or_404(players, uid=uid) if uid else None)
    return done(request)


@sheet_gm
@require_POST
def duplicate(request: HtmxRequest, seat: Seat, character: Character) -> HttpResponse:
    """One that is made at the table joins the scene. Anywhere else, it is preparation."""
    at_table = bool(seat.side_scene) or is_showing(request, seat.campaign.get_absolute_url())
    with editing_as_gm(request, seat, character) as act:
        services.duplicate(act, character, on_stage=at_table)
    return done(request)


@sheet_gm
@require_POST
def retire(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        services.retire(act, character, retired=True)
    return done(request)


@sheet_gm
@require_POST
def bring_back(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing_as_gm(request, seat, character) as act:
        services.retire(act, character, retired=False)
    return done(request)


OLD_BUTTONS = {
    "status": add_status, "clear": clear_status, "submit": submit, "delete": delete,
    "alias": set_alias, "unmask": unmask, "reveal": reveal, "hide": hide,
    "enter": enter_scene, "exit": leave_scene, "approve": approve, "reopen": reopen,
    "hand": hand_over, "duplicate": duplicate, "retire": retire, "return": bring_back,
}  # fmt: skip


def _dialog(
    request: HttpRequest,
    seat: Seat | None,
    character: Character,
    **invalid: StatusForm | AliasForm,
) -> HttpResponse:
    system, seen = systems.get(character.system), see(character, seat)
    marked = [text for _, text in seen.statuses]
    context: dict[str, Any] = {
        "character": seen,
        "status_form": StatusForm(),
        "alias_form": AliasForm(row=character),
        "system_tools": system.tools(seat, character),
        "suggested": [text for text in system.suggested_statuses if text not in marked],
        **invalid,
    }
    if seat and seat.is_gm:
        context["strangers"] = _strangers(seat, character) if seen.hidden else []
        context["is_guest"] = character.appearances.filter(scene=seat.side_scene_id or 0).exists()
        others = seat.campaign.seats.filter(active=True).exclude(pk=character.seat_id or 0)
        context["gm_notes_form"] = GMNotesForm(character, seat)
        context["own_notes"] = "" if character.is_npc else notes.of(character, seat)
        context["tags"] = tags.of(character) if character.is_npc else []
        context["players"] = others.order_by("pk").values("uid", "name")
    return render(request, "characters/tools.html", context, status=INVALID if invalid else 200)


def _strangers(gm: Seat, npc: Character) -> list[Seat]:
    """The players in the GM's scene who have yet to meet them, unless it has only one."""
    players = gm.campaign.seats.filter(active=True, is_gm=False).order_by("pk")
    here = list(filter(everyone(gm).includes, players))
    return [seat for seat in here if not npc.known_as(seat).seen] if len(here) > 1 else []
