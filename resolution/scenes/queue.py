"""What side scenes add to a seat's queue: held changes, and where each item belongs."""

from collections.abc import Iterator

from characters import held_changes, onlookers
from characters.models import HeldChange
from rpgtools.campaigns import visible_scenes
from rpgtools.campaigns.audiences import TABLE
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Seat
from rpgtools.text import listed
from rpgtools.web.pages import Widget

TEMPLATE = "resolution/scenes/queue.html"

_waiting_for = compiled(held_changes.waiting_for)


def held(seat: Seat) -> Iterator[Widget]:
    for change in _waiting_for(seat):
        context = {
            "uid": change.uid,
            "what": held_changes.in_words(change),
            "by_hand": not change.cause_id,
            "names": seen_outside_by(seat, change) if seat.is_gm else "",
            "side_scene_id": change.scene_id,
        }
        yield Widget(f"{TEMPLATE}#held", context)


def seen_outside_by(gm: Seat, change: HeldChange) -> str:
    return listed(seat.name for seat in onlookers.outside(gm.campaign_id, change.scene_id, TABLE))


def by_scene(seat: Seat, items: list[Widget]) -> list[Widget]:
    """The items of the scene in view, then those of each other scene under its title.

    An item says where it belongs by `side_scene_id` in its context, which is None for the table.
    One without that belongs anywhere.
    """
    here = seat.side_scene_id
    groups: dict[int | None, list[Widget]] = {here: []}
    for item in items:
        groups.setdefault(item.context.get("side_scene_id", here), []).append(item)
    ordered = groups.pop(here)
    if groups:
        scenes = {scene.pk: scene for scene in visible_scenes.with_ids(seat, groups)}
        for pk, group in groups.items():
            ordered += [Widget(f"{TEMPLATE}#heading", {"scene": pk and scenes[pk]}), *group]
    return ordered
