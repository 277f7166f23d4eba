"""What a seat is asked to act on, read without drawing its queue."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from characters import held_changes
from characters.models import Character, HeldChange, SheetStage
from resolution import systems
from resolution.contests.waiting import known_to_player
from resolution.models import OPEN, UNLOGGED, Contest, OpenNote, Progress, Side
from resolution.systems import Ask
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Seat


def of(seat: Seat) -> list[Ask]:
    shared = _of_gm(seat) if seat.is_gm else starmap(Ask, _to_answer(seat))
    return [*shared, *systems.get(seat.campaign.system).asks(seat)]


@compiled
def _to_answer(player: Seat) -> QuerySet[Contest, Any]:
    due = Side.objects.filter(
        contest=OuterRef("pk"), awaited=True, character__seat=player, character__retired=False
    )
    contests = Contest.objects.filter(campaign=player.campaign_id, progress__in=UNLOGGED)
    asked = contests.filter(known_to_player(player), Exists(due))
    return asked.values_list("uid", "side_scene").distinct()


def _of_gm(gm: Seat) -> Iterator[Ask]:
    for uid, progress, scene in _to_settle(gm):
        yield Ask(f"{uid} {progress}", scene)
    for note in _notes(gm):
        yield Ask(note.entry.uid, note.entry.side_scene_id)
    yield from starmap(Ask, _held_changes(gm))
    yield from map(Ask, _sheets(gm))


@compiled
def _to_settle(gm: Seat) -> QuerySet[Contest, Any]:
    awaited = Exists(Side.objects.filter(contest=OuterRef("pk"), awaited=True))
    due = Q(progress=Progress.TIED) | Q(~awaited, progress__in=UNLOGGED)
    contests = Contest.objects.filter(due, campaign=gm.campaign_id, progress__in=OPEN)
    return contests.values_list("uid", "progress", "side_scene")


@compiled
def _notes(gm: Seat) -> QuerySet[OpenNote]:
    return OpenNote.objects.filter(campaign=gm.campaign_id).select_related("entry")


@compiled
def _held_changes(gm: Seat) -> QuerySet[HeldChange, Any]:
    return held_changes.waiting_for(gm).values_list("uid", "scene")


@compiled
def _sheets(gm: Seat) -> QuerySet[Character, str]:
    sent = Character.objects.filter(campaign=gm.campaign_id, stage=SheetStage.SUBMITTED)
    return sent.filter(retired=False).values_list("uid", flat=True)
