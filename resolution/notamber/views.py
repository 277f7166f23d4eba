"""The buttons of a twist, from the call for its roll to its words."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from resolution.notamber import panel, twists
from resolution.notamber.forms import RealDiceForm
from resolution.notamber.models import UNWRITTEN, Twist, TwistStage
from rpgtools.campaigns.access import gm_only, seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Gone
from rpgtools.web import old_pages
from rpgtools.web.pages import INVALID, done, pressed


@gm_only
@require_POST
def call(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    with acting(request, seat) as act:
        twists.call(act, _known(act.seat, uid))
    return done(request)


@gm_only
@require_POST
def pass_over(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    with acting(request, seat) as act:
        twists.pass_over(act, _known(act.seat, uid))
    return done(request)


@seated
@require_POST
def roll(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    """Roll the dice, or log the faces of real ones."""
    with acting(request, seat) as act:
        row = _known(act.seat, uid)
        if pressed(request)[0] != "typed":
            twists.roll(act, row)
        else:
            dice = RealDiceForm(request.POST)
            if row.stage == TwistStage.CALLED and not dice.is_valid():
                return _again(request, seat, row)
            twists.roll(act, row, dice.faces() if dice.is_valid() else ())
    return done(request)


@gm_only
@require_POST
def tell(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    """The form for a rolled twist's words: write them, leave them for later, or do without."""
    verb, _ = pressed(request)
    with acting(request, seat) as act:
        row = _known(act.seat, uid)
        if verb == "later":
            twists.put_aside(act, row)
        elif verb == "drop":
            twists.drop(act, row)
        else:
            form = panel.telling_form(row, request.POST)
            if not form.is_valid() and row.stage in UNWRITTEN:
                return _again(request, seat, row)
            said = form.cleaned_data
            twists.write(act, row, said.get("words", ""), said.get("shape", ""))
    return done(request)


@seated
@require_POST
def old_twist(request: HttpRequest, seat: Seat, uid: str) -> HttpResponseBase:
    views = {"call": call, "pass": pass_over, "roll": roll, "typed": roll}
    return old_pages.forward(request, views | {"write": tell, "later": tell, "drop": tell})


def _known(seat: Seat, uid: str) -> Twist:
    if seat.is_gm:
        return get_object_or_404(twists.of(seat.campaign), uid=uid)
    if row := panel.waiting_for(seat).filter(uid=uid).first():
        return row
    raise Gone("That roll is no longer waiting for you.")


def _again(request: HttpRequest, seat: Seat, row: Twist) -> HttpResponse:
    card = panel.card(seat, row, request.POST)
    return render(request, card.template, dict(card.context), status=INVALID)
