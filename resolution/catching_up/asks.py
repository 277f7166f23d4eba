"""What a seat is asked to act on, read without drawing its queue."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from characters import held_changes
from characters.models import SheetStage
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


def _of_gm(seat: Seat) -> Iterator[Ask]:
    awaited = Exists(Side.objects.filter(contest=OuterRef("pk"), awaited=True))
    due = Q(progress=Progress.TIED) | Q(~awaited, progress__in=UNLOGGED)
    contests = seat.campaign.contests.filter(due, progress__in=OPEN)
    for uid, progress, scene in contests.values_list("uid", "progress", "side_scene"):
        yield Ask(f"{uid} {progress}", scene)
    for note in OpenNote.objects.filter(campaign=seat.campaign_id).select_related("entry"):
        yield Ask(note.entry.uid, note.entry.side_scene_id)
    for uid, scene in held_changes.waiting_for(seat).values_list("uid", "scene"):
        yield Ask(uid, scene)
    sheets = seat.campaign.characters.filter(stage=SheetStage.SUBMITTED, retired=False)
    yield from map(Ask, sheets.values_list("uid", flat=True))
