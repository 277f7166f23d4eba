"""The contest form. Without a button it is only redrawn, and nothing is logged."""

from dataclasses import replace

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from characters.visibility import Cast
from resolution.contests import lineup, moves, rendering, repeating, services, store, waiting
from resolution.contests.forms.base import ContestForm
from resolution.contests.forms.gm import GmForm
from resolution.contests.forms.player import AnswerForm
from resolution.contests.rendering import draw, form_showing, new_form
from resolution.contests.snapshots import FormData, first
from resolution.models import UNLOGGED, Contest
from rpgtools import limits
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.visible_scenes import seat_at
from rpgtools.refusal import Gone, Refusal
from rpgtools.web import shown
from rpgtools.web.pages import done, pressed


@seated
def contest(request: HttpRequest, seat: Seat, uid: str = "") -> HttpResponse:
    """With a `uid`, the form settles or answers the contest that waits under it."""
    verb, how = pressed(request)
    data = dict(request.POST.lists()) if request.method == "POST" else None
    if verb in ("send", "ask"):
        return _send(request, seat, uid, data or {}, ask=verb == "ask", reveal=how == "reveal")
    if verb == "again" and not (uid or seat.is_gm):
        return _same_again(request, seat, data or {})
    if verb == "save":
        return _save_move(request, seat, uid, data or {}, *how.partition(":")[::2])
    if verb == "withdraw" and uid:
        with acting(request, seat) as act:
            waiting.withdraw(act, _known(seat, uid))
        return done(request)
    row = _known(seat, uid) if uid else None
    if row and row.progress not in UNLOGGED:
        return done(request)
    seat = seat_at(seat, row.side_scene_id) if row else seat
    form = _form(seat, None if verb == "clear" else data, row)
    if verb not in ("", "clear"):
        raise BadRequest
    return draw(request, form)


def _form(
    seat: Seat, data: FormData | None, row: Contest | None, *, strict: bool = False
) -> ContestForm:
    if row is None:
        return new_form(seat, _contestants(seat, data or {}), data or {}, strict=strict)
    cast = Cast(seat)
    if row.progress not in UNLOGGED:
        raise Refusal("That contest has been settled or withdrawn already.")
    sent = store.spec_of(seat, row, cast.rows)
    if not seat.is_gm:
        return AnswerForm(sent, cast, data, strict=strict)
    if data is None:
        return GmForm.showing(sent, cast)
    return GmForm(seat, cast, data, sent=sent, strict=strict)


def _contestants(seat: Seat, data: FormData) -> Cast:
    """Just the party and those whom the form names, unless one of them has to be looked for."""
    named = [*lineup.named_in(first(data, "lineup")), first(data, "against")]
    named = [uid for uid in named[-limits.CHARACTERS :] if uid.isalnum()]
    cast = Cast(seat, npcs=named)
    is_whole = cast.by_uid.keys() >= set(named) and not data.keys() & {"who", "offstage"}
    return cast if is_whole else Cast(seat)


def _send(
    request: HttpRequest, seat: Seat, uid: str, data: FormData, *, ask: bool, reveal: bool
) -> HttpResponse:
    try:
        with acting(request, seat) as act:
            if row := _known(seat, uid) if uid else None:
                act.go_to(row.side_scene_id)
            act.check_scene()
            form = _form(act.seat, data, row, strict=True)
            if not (seat.is_gm or form.side_forms):
                raise Refusal("You have no character in play who could send this now.")
            if error := form.first_error:
                raise services.Incomplete(error)
            shown.check(request, rendering.shown_in(form))
            spec = replace(form.spec, reveal=reveal)
            (services.ask if ask and not row else services.resolve)(act, spec)
    except services.Incomplete as why:
        return draw(request, form, error=str(why))
    if uid:
        return done(request)
    # If the contest has changed a sheet, this seat is stale, and the form will refresh itself.
    response = draw(request, form_showing(repeating.after_sending(form.spec), form.cast))
    if seat.is_gm and (rerun := form.play.rerun(seat)):
        # It shows as the form empties, and must not offer the contest before this one.
        response.write(render_to_string("resolution/panels.html#rerun", {"rerun": rerun}, request))
    return response


def _save_move(
    request: HttpRequest, seat: Seat, uid: str, data: FormData, whose: str, role: str
) -> HttpResponse:
    """Keep the choices of one side of the form, which stays as it is."""
    with acting(request, seat) as act:
        if row := _known(seat, uid) if uid else None:
            act.go_to(row.side_scene_id)
        form = _form(act.seat, data, row, strict=True)
        side = next((each for each in form.side_forms if each.character.uid == whose), None)
        if (rules := form.play.moves) is None or role not in ("", *rules.role_buttons):
            raise BadRequest
        if side is None:
            raise Refusal("That character is no longer yours to choose for here.")
        if error := form.first_error:
            raise Refusal(error)
        moves.save(act, rules, form.spec, side.character, side.value("move_name", ""), role)
    unnamed = {name: values for name, values in data.items() if name != f"{whose}-move_name"}
    return draw(request, _form(act.seat, unnamed, row))


def _same_again(request: HttpRequest, seat: Seat, data: FormData) -> HttpResponse:
    """Of the form as it now stands, only the words and the audience count."""
    try:
        with acting(request, seat) as act:
            form = new_form(act.seat, Cast(act.seat), data)
            for name in form.errors.keys() & {"title", "goal"}:
                raise services.Incomplete(form.errors[name][0])
            if form.audience_problem:
                raise services.Incomplete(form.audience_problem)
            shown.check(request, rendering.audience_shown(form))
            spec = repeating.same_again(form.spec, form.cast)
            services.resolve(act, spec)
    except services.Incomplete as why:
        return draw(request, form, error=f"That can't be repeated. {why}")
    return draw(request, form_showing(repeating.after_sending(spec), form.cast))


def _known(seat: Seat, uid: str) -> Contest:
    contests = seat.campaign.contests.all()
    if not seat.is_gm:
        # Once it is settled a player may not be in its audience, so all that they learn is that.
        contests = contests.filter(waiting.known_to_player(seat), progress__in=UNLOGGED).distinct()
        if not contests.filter(uid=uid).exists():
            raise Gone("That is no longer waiting for you.")
    return get_object_or_404(contests, uid=uid)
