"""The contest form. Without a button it is only redrawn, and nothing is logged."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from characters import services
from characters.visibility import Cast
from resolution.contests import actions
from resolution.contests.choices import Raw
from resolution.contests.draft import Draft
from resolution.contests.showing import form_context
from resolution.models import UNLOGGED, Contest
from resolution.queue import known_to_player
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.audiences import TABLE
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Gone, Refusal
from rpgtools.web.pages import INVALID, done, pressed


@seated
def contest(request: HttpRequest, seat: Seat, uid: str = "") -> HttpResponse:
    verb, _ = pressed(request)
    raw = dict(request.POST.lists()) if request.method == "POST" else None
    if verb in ("send", "ask", "again"):
        return _send(request, seat, uid, raw or {}, verb)
    if verb == "withdraw" and uid:
        with acting(request, seat) as act:
            actions.withdraw(act, _known(seat, uid))
        return done(request)
    pending = _known(seat, uid) if uid else None
    if pending and pending.progress not in UNLOGGED:
        return done(request)
    if verb == "npc" and seat.is_gm:
        return _add_npcs(request, Draft(seat, raw, pending))
    cast = Cast(seat)
    if verb == "everyone" and raw is not None:
        raw["who"] = [seen.uid for seen in cast.party if seen.player]
    elif verb == "clear":
        raw = None
    elif verb:
        raise BadRequest
    return _draw(request, Draft(seat, raw, pending, cast=cast))


def _send(request: HttpRequest, seat: Seat, uid: str, raw: Raw, verb: str) -> HttpResponse:
    try:
        with acting(request, seat) as act:
            if verb == "again":
                raw = _last_time(seat, raw)
            draft = Draft(act.seat, raw, _known(seat, uid) if uid else None, strict=verb != "again")
            if (
                verb == "again"
                and draft.actor
                and raw.get("actor") not in (None, [draft.actor.uid])
            ):
                raise Refusal("The character who did that last is not yours to play now.")
            if verb == "ask":
                actions.ask(act, draft)
            else:
                actions.send(act, draft)
    except actions.Incomplete as why:
        return _draw(request, draft, error=str(why))
    if uid:
        return done(request)
    # Whatever the contest changed has made this seat stale, and the form will refresh itself.
    return _draw(request, Draft(act.seat, draft.to_reuse(), cast=draft.cast))


def _last_time(seat: Seat, sent: Raw) -> Raw:
    """The seat's last choices, kept at least as secret as the form now says that they will be."""
    last = seat.contests.order_by("-pk").first()
    raw: Raw = last.proposal if last else {}
    if sent.get("audience", [TABLE.kind]) != [TABLE.kind]:
        raw |= {"audience": sent["audience"], "readers": sent.get("readers", [])}
    return raw | {"blind": sent.get("blind") or raw.get("blind", [])}


def _add_npcs(request: HttpRequest, draft: Draft) -> HttpResponse:
    context = form_context(draft, npc_sent=request.POST)
    form, details = context["npc"], context["npc_details"]
    if not (form.is_valid() and details.is_valid()):
        return render(request, "resolution/contest.html", context, status=INVALID)
    name, count = form.cleaned_data["name"], form.cleaned_data["count"] or 1
    with acting(request, draft.seat) as act:
        hidden = draft.audience != TABLE
        npcs = services.create_npcs(act, name, details.fill, count=count, hidden=hidden)
    raw = {name: values for name, values in draft.raw.items() if not name.startswith("npc-")}
    raw["who"] = [*raw.get("who", []), npcs[0].uid]
    return _draw(request, Draft(draft.seat, raw, draft.pending))


def _known(seat: Seat, uid: str) -> Contest:
    contests = seat.campaign.contests.all()
    if not seat.is_gm:
        # Once it is settled a player may not be in its audience, so all that they learn is that.
        contests = contests.filter(known_to_player(seat), progress__in=UNLOGGED).distinct()
        if not contests.filter(uid=uid).exists():
            raise Gone("That is no longer waiting for you.")
    return get_object_or_404(contests, uid=uid)


def _draw(request: HttpRequest, draft: Draft, error: str = "") -> HttpResponse:
    context = form_context(draft, error=error)
    return render(request, "resolution/contest.html", context, status=INVALID if error else 200)
