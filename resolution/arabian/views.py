"""The buttons of the table's Arabian Knights panel."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, trigger_client_event

from characters import onlookers
from characters.access import owner_or_gm
from characters.arabian.campaign_rules import settings_of
from characters.arabian.rules.moves import Move
from characters.arabian.rules.sheet import Condition, Function
from characters.arabian.store import sheet_of
from characters.editing import editing, knows_of
from characters.models import Character
from characters.visibility import Cast
from resolution.arabian import advantages, harm, rounds, stakes, tactics, usual
from resolution.arabian.forms.terms import remedy_for
from resolution.arabian.models import Stake
from resolution.arabian.panel import remedy_row
from resolution.arabian.remedies import Remedy
from resolution.arabian.rollers import NOTHING_TO_SHED
from resolution.arabian.spec import Choices, Side, Spec, Terms
from resolution.contests import services
from resolution.contests.rendering import draw, form_showing
from rpgtools import limits
from rpgtools.campaigns.access import gm_only, seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Gone, Refusal
from rpgtools.web import old_pages, shown
from rpgtools.web.forms import Text
from rpgtools.web.pages import done, pressed


class FlourishForm(forms.Form):
    flourish = Text("Flourish", limits.LINE)


@seated
@require_POST
def roll_remedy(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Roll a recovery or a treatment as it stands, or take it to the roll form to add to it."""
    verb, argument = pressed(request)
    if verb == "adjust":
        cast = Cast(seat)
        response = draw(request, form_showing(_roll_for(seat, _remedy(cast, argument)), cast))
        trigger_client_event(response, "redo", after="swap")  # a phone goes to its Act tab
        # django-htmx's annotation knows only the swap styles that htmx comes with.
        return reswap(response, "morph show:#contest-head:top")  # type: ignore[arg-type]
    if verb != "roll":
        raise BadRequest
    with acting(request, seat) as act:
        remedy = _remedy(Cast(act.seat), argument)
        shown.check(request, remedy_row(remedy, settings_of(act.campaign), act.seat).shown)
        services.resolve(act, _roll_for(act.seat, remedy))
    return done(request)


def _remedy(cast: Cast, argument: str) -> Remedy:
    uid, _, value = argument.partition(":")
    if not any(seen.uid == uid and seen.controlled and seen.playable for seen in cast.seen):
        raise Refusal("That character is not yours to roll for.")
    if (remedy := remedy_for(cast.by_uid[uid], value)) is None:
        raise Refusal(NOTHING_TO_SHED)
    return remedy


def _roll_for(seat: Seat, remedy: Remedy) -> Spec:
    side = Side(remedy.roller, Choices(gear=remedy.usual.gear))
    return Spec(seat, (side,), Terms(against=remedy.shed), knows_of(remedy.roller))


@seated
@require_POST
def flourish(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    form, (verb, _) = FlourishForm(request.POST), pressed(request)
    with acting(request, seat) as act:
        points = tactics.spendable_by(act.seat).filter(uid=uid).first()
        if points is None:
            raise Gone("Those Tactics points are spent, or their moment has passed.")
        if verb == "skip":
            tactics.let_go(act, points)
        elif verb == "aloud":
            tactics.flourish(act, points, tactics.SAID_ALOUD)
        elif form.is_valid():
            tactics.flourish(act, points, form.cleaned_data["flourish"])
        else:
            raise Refusal(str(form.errors["flourish"][0]))
    return done(request)


@gm_only
@require_POST
def stake(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    verb, condition = pressed(request)
    with acting(request, seat) as act:
        row = get_object_or_404(Stake, uid=uid, campaign=act.campaign)
        if verb == "confirm":
            stakes.confirm(act, row, condition)
        elif verb == "change" and condition in tuple(Condition):
            stakes.change(act, row, Condition(condition))
        elif verb == "skip":
            stakes.skip(act, row)
        else:
            raise BadRequest
    return done(request)


@gm_only
@require_POST
def apply_harm(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The button lists each hit that it showed, as `ID=condition`."""
    hits = dict(each.partition("=")[::2] for each in pressed(request)[1].split(","))
    if not all(uid.isalnum() and condition in tuple(Condition) for uid, condition in hits.items()):
        raise BadRequest
    with acting(request, seat) as act:
        harm.apply_all(act, hits)
    return done(request)


@owner_or_gm
@require_POST
def set_defence(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    """Whether their player is asked first, or which pool a quick NPC defends with."""
    verb, how = pressed(request)
    with editing(request, seat, character) as act:
        kept = usual.saved_defence(character)
        if verb == "pool" and sheet_of(character).pools:
            usual.keep_defence(character, Move(function=Function.FIGHT, at_job=how == "job"))
        elif verb != "ask":
            raise BadRequest
        elif kept:
            usual.keep_defence(character, kept, ask_first=how == "first")
        else:
            raise Refusal(f"{character} has no usual defence, so their player is asked anyway.")
        if act:
            act.stale(only(character.seat))
    return done(request)


@gm_only
@require_POST
def begin_round(request: HttpRequest, seat: Seat) -> HttpResponse:
    number = pressed(request)[1]
    if not number.isdecimal() or len(number) >= 10:
        raise BadRequest
    with acting(request, seat) as act:
        rounds.begin(act, int(number))
    return done(request)


@gm_only
@require_POST
def end_rounds(request: HttpRequest, seat: Seat) -> HttpResponse:
    with acting(request, seat) as act:
        rounds.end(act)
    return done(request)


@gm_only
@require_POST
def mark_turn(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Say that someone has acted in this round, or is still waiting to, or is out or in."""
    state, uid = pressed(request)
    with acting(request, seat) as act:
        character = get_object_or_404(act.campaign.characters, uid=uid)
        if state in ("out", "in"):
            rounds.put_out(act, character, out=state == "out")
        else:
            rounds.mark(act, character, acted=state == "acted")
    return done(request)


@gm_only
@require_POST
def refresh_advantage(request: HttpRequest, seat: Seat) -> HttpResponse:
    uid, _, name = pressed(request)[1].partition(":")
    with acting(request, seat) as act:
        advantages.refresh(act, get_object_or_404(act.campaign.characters, uid=uid), [name])
        onlookers.check_confirmed(request, act)
    return done(request)


@gm_only
@require_POST
def rest(request: HttpRequest, seat: Seat) -> HttpResponse:
    with acting(request, seat) as act:
        stakes.rest(act)
        onlookers.check_confirmed(request, act)
    return done(request)


@gm_only
@require_POST
def old_pace(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    views = {"round": begin_round, "end": end_rounds, "acted": mark_turn, "waiting": mark_turn}
    return old_pages.forward(request, views | {"refresh": refresh_advantage, "rest": rest})
