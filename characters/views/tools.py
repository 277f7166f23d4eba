"""A character's dialog: statuses, and the GM's say over approval, secrecy and who plays them."""

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from characters import services, systems
from characters.access import owner_or_gm
from characters.editing import editing
from characters.forms import ToolsForm
from characters.models import Character
from characters.visibility import see
from rpgtools.campaigns.acts import Act, acting
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import done, go, pressed, status_of


@owner_or_gm
def tools(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    if request.method != "POST":
        return _draw(request, seat, character, ToolsForm(initial={"alias": character.alias}))
    form = ToolsForm(request.POST)
    verb, argument = pressed(request)
    if verb == "delete":
        return _delete(request, seat, character)
    if form.is_valid() and verb == "status" and not (argument or form.cleaned_data["status"]):
        form.add_error("status", "Type a status, such as wounded.")
    if form.errors:
        return _draw(request, seat, character, form)
    with editing(request, seat, character) as act:
        if verb == "status":
            suggested = argument in systems.get(character.system).suggested_statuses
            services.add_status(
                act, character, argument if suggested else form.cleaned_data["status"]
            )
        elif verb == "clear":
            services.clear_status(act, character, argument)
        elif verb == "submit":
            services.submit(character)
        elif act and act.seat.is_gm:
            _as_gm(act, character, verb, argument, form.cleaned_data["alias"])
        else:
            raise PermissionDenied("Only the GM can do that.")
    return done(request)


def _as_gm(act: Act, character: Character, verb: str, argument: str, alias: str) -> None:
    match verb:
        case "approve":
            services.approve(act, character, exception=argument == "exception")
        case "reopen":
            services.reopen(act, character)
        case "reveal":
            services.reveal(act, character)
        case "hide":
            services.hide(character)
        case "enter" | "exit":
            services.set_in_scene(character, verb == "enter")
        case "alias":
            services.set_alias(character, alias)
        case "unmask":
            services.unmask(act, character)
        case "duplicate":
            services.duplicate(act, character)
        case "retire" | "return":
            services.retire(act, character, retired=verb == "retire")
        case "hand":
            players = act.campaign.seats.filter(active=True)
            player = get_object_or_404(players, uid=argument) if argument else None
            services.hand_to(act, character, player)
        case _:
            raise BadRequest


def _delete(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    if seat is None:
        services.delete(None, character)
        return go(request, "/")
    with acting(request, seat) as act:
        services.delete(act, get_object_or_404(Character, pk=character.pk))
    return go(request, seat.campaign.get_absolute_url())


def _draw(
    request: HttpRequest, seat: Seat | None, character: Character, form: ToolsForm
) -> HttpResponse:
    system, seen = systems.get(character.system), see(character, seat)
    marked = [text for _, text in seen.statuses]
    context = {
        "character": seen,
        "form": form,
        "system_tools": system.tools(seat, character),
        "suggested": [text for text in system.suggested_statuses if text not in marked],
    }
    if seat and seat.is_gm:
        others = seat.campaign.seats.filter(active=True).exclude(pk=character.seat_id or 0)
        context["players"] = others.order_by("pk").values("uid", "name")
    return render(request, "characters/tools.html", context, status=status_of(form))
