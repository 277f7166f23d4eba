"""Preparing scenes, which refreshes only the GMs' pages, and starting them."""

from collections.abc import Iterable, Sequence
from typing import Literal

from django.db.models import Max

from characters import several, staging
from characters.models import Character
from resolution.posts.services import say
from resolution.posts.speakers import NARRATOR
from resolution.preparing.models import PlannedMember, PreparedScene, Role, Run
from resolution.preparing.plans import plan_of
from rpgtools import limits
from rpgtools.campaigns import scenes, side_scenes
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.text import isolated


def prepare(act: Act, title: str, text: str = "", notes: str = "") -> PreparedScene:
    """It goes last."""
    others = act.campaign.prepared_scenes
    if others.count() >= limits.PREPARED_SCENES:
        most = f"A campaign keeps {limits.PREPARED_SCENES} prepared scenes at most."
        raise Refusal(f"{most} Delete one that has been played.")
    last = others.aggregate(last=Max("position"))["last"] or 0
    act.stale(GM_ONLY)
    return others.create(title=title, text=text, notes=notes, position=last + 1)


def delete(act: Act, prepared: PreparedScene) -> None:
    """Its NPCs stay in the cast, and what it has put in the log stays there."""
    prepared.delete()
    act.stale(GM_ONLY)


def move(act: Act, prepared: PreparedScene, way: Literal["up", "down", "first"]) -> None:
    """Among those that have yet to be played."""
    coming = list(act.campaign.prepared_scenes.filter(runs=None).only("position", "campaign"))
    if prepared not in coming:
        raise Refusal(f"“{isolated(prepared.title)}” has been started already.")
    place = coming.index(prepared)
    to = {"up": max(place - 1, 0), "down": place + 1, "first": 0}[way]
    coming.insert(to, coming.pop(place))
    for position, each in enumerate(coming, 1):
        each.position = position
    PreparedScene.objects.bulk_update(coming, ["position"])
    act.stale(GM_ONLY)


def add_to_cast(
    act: Act, prepared: PreparedScene, npcs: Sequence[Character], *, revealed: bool = False
) -> None:
    cast = set(prepared.roles.values_list("character", flat=True))
    new = [npc for npc in npcs if npc.pk not in cast]
    if (size := len(cast) + len(new)) > limits.PREPARED_CAST:
        most = f"A prepared scene holds {limits.PREPARED_CAST} NPCs at most"
        raise Refusal(f"{most}; “{isolated(prepared.title)}” would have {size}.")
    Role.objects.bulk_create(Role(prepared=prepared, character=n, revealed=revealed) for n in new)
    act.stale(GM_ONLY)


def remove_from_cast(act: Act, prepared: PreparedScene, npcs: Sequence[Character]) -> None:
    prepared.roles.filter(character__in=npcs).delete()
    act.stale(GM_ONLY)


def set_revealed(
    act: Act, prepared: PreparedScene, npcs: Sequence[Character], revealed: bool
) -> None:
    prepared.roles.filter(character__in=npcs).update(revealed=revealed)
    act.stale(GM_ONLY)


def set_members(prepared: PreparedScene, players: Iterable[Seat]) -> None:
    prepared.members.all().delete()
    PlannedMember.objects.bulk_create(PlannedMember(prepared=prepared, seat=s) for s in players)


def start_unprepared(act: Act, title: str, staying: Iterable[Character] = ()) -> None:
    """The table's next scene, which every other NPC leaves."""
    scenes.start_scene(act, title)
    staging.recast(act.campaign, staying)


def start(act: Act, prepared: PreparedScene) -> None:
    """The act goes on in the new scene."""
    plan = plan_of(act.seat, prepared)
    if plan.problem:
        raise Refusal(plan.problem)
    cast = [part.npc for part in plan.playing]
    if prepared.is_side:
        scene_id = side_scenes.open_scene(act, prepared.title, plan.members).pk
        staging.set_all_in_scene(act.seat, cast, True)
    else:
        start_unprepared(act, prepared.title, cast)
        assert act.campaign.scene_id
        scene_id = act.campaign.scene_id
    Run.objects.create(prepared=prepared, scene_id=scene_id)
    several.reveal(act, [part.npc for part in plan.playing if part.revealed])
    if prepared.text:  # last, so that a large cast does not push it out of sight
        say(act, prepared.text, speaker=NARRATOR)
