"""Letting more people into a side scene: a newcomer, or the whole table."""

from characters import disclosure
from characters.editing import changing_all
from characters.models import Character
from characters.visibility import Cast
from rpgtools.campaigns import side_scenes
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import everyone
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Entry, Part, Reach, Seat
from rpgtools.campaigns.visible_scenes import VisibleScene
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal
from rpgtools.text import by_name, isolated

SHARED = register(
    EntryKind(
        "side_scene_shared",
        "Shared side scene",
        in_recap=False,
        own_template="resolution/scenes/shared.html",
    )
)


def share(act: Act) -> None:
    scene = side_scenes.current(act)
    if scene.shared:
        raise Refusal("That scene has been shared already.")
    side_scenes.open_to_table(act)
    act.go_to(None)
    news = act.log(SHARED, Words(text=f"The GM shares the side scene “{isolated(scene.title)}”."))
    # It is in the table's log, and leads to the scene.
    Entry.objects.filter(pk=news.pk).update(scene=scene.pk)
    act.stale()


def secrets_told(scene: VisibleScene, cast: Cast) -> list[str]:
    """What its entries say of NPCs that the table does not know."""
    entries = side_scenes.for_everyone_in(scene)
    read = Part.objects.filter(entry__in=entries, reach__in=[Reach.ALL, Reach.PLAYERS])
    named, told = set(read.values_list("subject", flat=True)), []
    for npc in cast.rows:
        if npc.alias and npc.uid in named:
            told.append(f"{npc}, who passes as {npc.false_name}")
        elif npc.hidden and named & {npc.uid, npc.alias_uid}:
            told.append(npc.false_name or str(npc))
    return sorted(told, key=by_name)


def met_here(gm: Seat, cast: Cast) -> list[Character]:
    """The NPCs in the scene whom its members know, and the table does not."""
    here = everyone(gm)
    return [npc for npc in cast.rows if npc.in_scene and npc.hidden and npc.known_as(here).seen]


def bring_in(act: Act, seats: list[Seat], *, with_past: bool, meeting: list[Character]) -> None:
    for seat in seats:
        side_scenes.add_member(act, seat, with_past=with_past)
    with changing_all(act, meeting):
        disclosure.introduce_all(meeting, everyone(act.seat))
