"""The table: panels that refetch when stale, the contest form, and the log."""

from collections.abc import Iterable, Set
from copy import copy
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from characters import pieces
from characters.models import Character
from characters.views.creating import ways_to_start
from characters.visibility import Cast, is_ready
from resolution import queue, systems
from resolution.cards import Card
from resolution.contests.rendering import form_context, new_form
from resolution.preparing import plans
from resolution.views.story import story_context
from rpgtools.campaigns.access import request_from, seated
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.visible_entries import read_as_one
from rpgtools.live.patches import Wanted
from rpgtools.web.pages import HtmxRequest, Widget


@seated
def table(request: HtmxRequest, seat: Seat) -> HttpResponse:
    read_as_one(seat)
    cast = Cast(seat)
    context = _panels(seat, cast)
    if request.htmx:
        return render(request, "resolution/panels.html", context)
    context |= {
        "contest_form": Widget("resolution/contest.html", form_context(new_form(seat, cast, {}))),
        **story_context(request, seat, cast),
    }
    return render(request, "resolution/table.html", context)


def patches(wanted: Wanted) -> list[str]:
    """Each seat's changed pieces, from one reading of the characters."""
    named = {name.removeprefix(pieces.CARD) for _, names in wanted for name in names}
    any_gm = copy(wanted[0][0])
    any_gm.is_gm = True
    cast = Cast(any_gm, npcs=None if pieces.SHEETS in named else named)
    return [_patch(seat, cast, names) for seat, names in wanted]


def _patch(seat: Seat, gms: Cast, names: Set[str]) -> str:
    context: dict[str, Any] = {"request": request_from(seat)}
    if changed := [row for row in gms.rows if pieces.card(row) in names]:
        theirs = gms.part_for(seat, changed)
        context["cards"] = _cards(seat, theirs, gms.rows)
        context["off_stage"] = [seen.uid for seen in theirs.seen if not seen.in_scene]
    if names & {pieces.QUEUE, pieces.SHEETS, pieces.HEADING}:
        cast = gms.part_for(seat, gms.rows)
        if pieces.HEADING in names:
            context |= _heading(seat, cast)
        if pieces.QUEUE in names:
            context["queue"] = queue.waiting_for(seat, cast)
        if pieces.SHEETS in names:
            context |= _from_sheets(seat, cast)
    return render_to_string("resolution/patch.html", context)


def _panels(seat: Seat, cast: Cast) -> dict[str, Any]:
    cards = _cards(seat, cast, cast.rows)
    return {
        "party": [card for card in cards if not card.character.is_npc],
        "npcs": [card for card in cards if card.character.is_npc],
        "players": sum(bool(card.character.player) and card.can_be_chosen for card in cards),
        "queue": queue.waiting_for(seat, cast),
        "rerun": systems.get(seat.campaign.system).rerun(seat) if seat.is_gm else None,
        "unready": [seen for seen in cast.mine if not seen.playable],
        "start": None if seat.is_gm or cast.mine else ways_to_start(seat),
        **_heading(seat, cast),
        **_from_sheets(seat, cast),
    }


def _heading(seat: Seat, cast: Cast) -> dict[str, Any]:
    return {
        "alone": seat.is_gm and len(cast.seats) == 1,
        "scene_tools": systems.get(seat.campaign.system).scene_tools(seat, cast),
        "prepared": plans.running(seat),
    }


def _from_sheets(seat: Seat, cast: Cast) -> dict[str, Any]:
    return {
        "mine": cast.mine,
        "met": sorted(cast.npcs, key=lambda seen: not seen.in_scene),
        "system_panel": systems.get(seat.campaign.system).panel(seat, cast),
    }


def _cards(seat: Seat, cast: Cast, everyone: Iterable[Character]) -> list[Card]:
    facts = systems.get(seat.campaign.system).card_facts(seat, cast)
    mine = [] if seat.is_gm else [seen.uid for seen in cast.mine]
    # A player can act against anyone, as long as they have someone else to act with.
    actors = {row.uid for row in everyone if row.seat_id == seat.pk and is_ready(row)}
    return [
        Card(
            seen,
            facts.get(seen.uid),
            can_be_chosen=seen.playable and (seat.is_gm or bool(actors - {seen.uid})),
            mine=seen.uid in mine,
        )
        for seen in (*cast.party, *cast.npcs)
        if seen.in_scene
    ]
