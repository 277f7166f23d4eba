from collections.abc import Callable

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from resolution.notamber import panel, twists
from resolution.notamber.forms import RealDiceForm
from resolution.notamber.models import UNWRITTEN, Twist, TwistStage
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import Act, acting
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Gone
from rpgtools.web.pages import INVALID, done, pressed

PLAYERS_MAY = ("roll", "typed")
BUTTONS: dict[str, Callable[[Act, Twist], None]] = {
    "call": twists.call,
    "pass": twists.pass_over,
    "roll": twists.roll,
    "later": twists.put_aside,
    "drop": twists.drop,
}


@seated
@require_POST
def twist(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    verb, _ = pressed(request)
    with acting(request, seat) as act:
        row = _known(act.seat, uid)
        if not seat.is_gm and verb not in PLAYERS_MAY:
            raise PermissionDenied("Only the GM can do that.")
        if verb in BUTTONS:
            BUTTONS[verb](act, row)
        elif verb == "typed":
            dice = RealDiceForm(request.POST)
            if row.stage == TwistStage.CALLED and not dice.is_valid():
                return _again(request, seat, row)
            twists.roll(act, row, dice.faces() if dice.is_valid() else ())
        elif verb == "write":
            form = panel.telling_form(row, request.POST)
            if not form.is_valid() and row.stage in UNWRITTEN:
                return _again(request, seat, row)
            said = form.cleaned_data
            twists.write(act, row, said.get("words", ""), said.get("shape", ""))
        else:
            raise BadRequest
    return done(request)


def _known(seat: Seat, uid: str) -> Twist:
    if seat.is_gm:
        return get_object_or_404(twists.of(seat.campaign), uid=uid)
    if row := panel.waiting_for(seat).filter(uid=uid).first():
        return row
    raise Gone("That roll is no longer waiting for you.")


def _again(request: HttpRequest, seat: Seat, row: Twist) -> HttpResponse:
    card = panel.card(seat, row, request.POST)
    return render(request, card.template, dict(card.context), status=INVALID)
