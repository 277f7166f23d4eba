"""Twists as the queue and the log entry's options show them."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet

from characters.visibility import Cast
from resolution.notamber import rules, twists
from resolution.notamber.forms import RealDiceForm, TellingForm
from resolution.notamber.models import UNROLLED, UNWRITTEN, Twist, TwistStage
from resolution.notamber.prompts import prompts
from resolution.systems import Ask
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.text import signed
from rpgtools.web.pages import Widget

TEMPLATE = "resolution/notamber/twists.html"


def waiting_for(seat: Seat) -> QuerySet[Twist]:
    found = twists.of(seat.campaign)
    if seat.is_gm:
        return found.filter(stage__in=[*UNROLLED, *UNWRITTEN])
    return found.filter(stage=TwistStage.CALLED, player=seat, side__character__seat=seat)


def queue(seat: Seat, cast: Cast) -> list[Widget]:
    waiting = waiting_for(seat).select_related(None).select_related("side__contest", "player")
    found = sorted(waiting, key=lambda twist: twist.stage == TwistStage.LATER)
    cast.attach_to((twist.side for twist in found), "character")
    return [card(seat, twist) for twist in found]


def asks(seat: Seat) -> list[Ask]:
    due = waiting_for(seat)
    if seat.is_gm:
        due = due.filter(Q(stage=TwistStage.OPEN) | Q(stage=TwistStage.CALLED, player=None))
    rows = due.values_list("uid", "stage", "side__contest__side_scene")
    return [Ask(f"{uid} {stage}", scene) for uid, stage, scene in rows]


def card(seat: Seat, twist: Twist, sent: Mapping[str, Any] | None = None) -> Widget:
    context = _about(twist)
    if twist.stage == TwistStage.CALLED:
        context["dice_form"] = RealDiceForm(sent, auto_id=f"twist-{twist.uid}-%s")
    if not seat.is_gm:
        return Widget(f"{TEMPLATE}#button", context)
    context |= {"goal": twist.side.contest.goal, "power": twist.power, "player": twist.player}
    if twist.total is None:
        partial = "called" if twist.stage == TwistStage.CALLED else "offered"
        return Widget(f"{TEMPLATE}#{partial}", context | {"bad_stuff": twist.bad_stuff})
    context |= {
        "result": rules.TWISTS[twist.total],
        "prompts": prompts(twist.total, twist.uid),
        "total": signed(twist.total),
        "bad": twist.total < 0,
        "bad_stuff": twist.bad_stuff if twist.total < 0 else "",
        "later": twist.stage == TwistStage.LATER,
        "telling_form": telling_form(twist, sent),
    }
    return Widget(f"{TEMPLATE}#unwritten", context)


def telling_form(twist: Twist, sent: Mapping[str, Any] | None) -> TellingForm:
    major = twist.total == min(rules.TWISTS)
    return TellingForm(sent, major_complication=major, auto_id=f"twist-{twist.uid}-%s")


def entry_tools(seat: Seat, entry: Entry) -> Widget | None:
    unrolled = twists.of(seat.campaign).filter(side__contest__entry=entry, roll=None)
    found = list(unrolled.exclude(stage=TwistStage.CALLED))
    if not found:
        return None
    offers = [_about(twist) for twist in found if twists.allowed(twist, seat.campaign)]
    return Widget(f"{TEMPLATE}#tools", {"offers": offers})


def _about(twist: Twist) -> dict[str, Any]:
    return {
        "uid": twist.uid,
        "side_scene_id": twist.side.contest.side_scene_id,
        "name": str(twist.side.character),
        "title": twist.side.contest.title,
        "outcome": twists.outcome_of(twist),
    }
