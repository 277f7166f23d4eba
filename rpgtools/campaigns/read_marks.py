"""Keeping what a seat has read. It is no action: nothing is logged, and nobody else is told."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max

from rpgtools.campaigns import visible_scenes
from rpgtools.campaigns.acts import check_may_act
from rpgtools.campaigns.models import Entry, NewlyShared, ReadMark, Seat


def start_read(seat: Seat) -> None:
    """All that the seat can read now is old news, as for a newcomer or an imported log."""
    newest = _newest(seat)
    logs = [None, *visible_scenes.rows_known_to(seat).values_list("pk", flat=True)]
    NewlyShared.objects.filter(seat=seat).delete()
    seat.read_marks.all().delete()
    ReadMark.objects.bulk_create(
        ReadMark(seat=seat, scene_id=scene, through=newest) for scene in logs
    )


def mark(seat: Seat, entry_id: int, as_of: int) -> None:
    """The seat has read down to this entry of the log that it is in. A mark never goes back.

    Its page had the counts `as_of` that entry, so whatever was shared later is still to be read.
    """
    check_may_act(seat)
    with transaction.atomic():
        own = {"seat": seat, "scene_id": seat.side_scene_id}
        behind = ReadMark.objects.filter(**own, through__lt=entry_id)
        if not behind.update(through=entry_id):
            ReadMark.objects.get_or_create(**own, defaults={"through": entry_id})
        if seat.side_scene:
            shared = NewlyShared.objects.filter(seat=seat, scene=seat.side_scene.pk)
            shared.filter(entry__lte=entry_id, after__lt=as_of).delete()


def note_joining(seat: Seat, side_scene_id: int) -> None:
    """This and `note_leaving` spare each count a walk through what the seat may not read."""
    ReadMark.objects.update_or_create(
        seat=seat,
        scene_id=side_scene_id,
        defaults={"until": None},
        create_defaults={"through": _newest(seat)},
    )


def note_leaving(seat: Seat, side_scene_id: int) -> None:
    until = {"until": _newest(seat)}
    ReadMark.objects.update_or_create(seat=seat, scene_id=side_scene_id, defaults=until)


def note_shared(seat: Seat, side_scene_id: int, entry_ids: Iterable[int]) -> None:
    """Call it just before logging the news of it in that scene."""
    after = _newest(seat)
    rows = (
        NewlyShared(seat=seat, scene_id=side_scene_id, entry_id=pk, after=after) for pk in entry_ids
    )
    NewlyShared.objects.bulk_create(rows, ignore_conflicts=True)
    seat.read_marks.filter(scene=side_scene_id).update(until=None)


def greet(seat: Seat, entry: Entry) -> None:
    ReadMark.objects.update_or_create(seat=seat, scene=None, defaults={"greeting": entry})


def put_greeting_away(seat: Seat, entry_uid: str) -> None:
    check_may_act(seat)
    seat.read_marks.filter(greeting__uid=entry_uid).update(greeting=None)


def _newest(seat: Seat) -> int:
    return Entry.objects.filter(campaign=seat.campaign_id).aggregate(pk=Max("pk"))["pk"] or 0
