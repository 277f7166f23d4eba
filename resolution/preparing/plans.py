"""What starting a prepared scene would do just now. Its button and the start both go by this."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from characters import several
from characters.models import Character
from resolution.preparing.models import PlannedMember, PreparedScene, Role, Run
from rpgtools.campaigns.audiences import TABLE, Audience, only
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Scene, Seat
from rpgtools.prose.links import unlinked
from rpgtools.refusal import Gone
from rpgtools.text import fold, listed


@dataclass(frozen=True)
class CastMember:
    npc: Character
    revealed: bool  # the start is to reveal them
    known: bool  # to every player of the scene already
    met_by: str  # otherwise, those of its players who do know them, and so will see them

    @property
    def seen(self) -> bool:
        return self.known or self.revealed


@dataclass(frozen=True)
class Plan:
    prepared: PreparedScene
    members: tuple[Seat, ...]  # of a side scene
    cast: list[CastMember]
    runs: list[Scene]  # oldest first

    @property
    def playing(self) -> list[CastMember]:
        return [part for part in self.cast if not part.npc.retired]

    @property
    def audience(self) -> Audience:
        return only(*self.members) if self.prepared.is_side else TABLE

    @property
    def problem(self) -> str:
        if self.prepared.is_side and not self.members:
            return "Choose who is in this side scene before you start it."
        return ""

    @cached_property
    def seen(self) -> str:
        return listed(
            str(part.npc)
            if part.npc.known_as(self.audience).uid == part.npc.uid
            else several.revealed_as(part.npc)
            for part in self.playing
            if part.seen
        )

    @cached_property
    def hidden(self) -> str:
        return listed(
            f"{part.npc} (but seen by {part.met_by})" if part.met_by else str(part.npc)
            for part in self.playing
            if not part.seen
        )

    @cached_property
    def given_away(self) -> str:
        """Those whose true name the players would read, without meeting them by it."""
        secret = [
            part.npc
            for part in self.playing
            if part.npc.known_as(self.audience).uid != part.npc.uid
            and (part.npc.alias or not part.revealed)
        ]
        if not secret:
            return ""
        read = fold(f"{self.prepared.title} {unlinked(self.prepared.text)}")
        return listed(str(npc) for npc in secret if _mentions(read, fold(npc.name)))

    @property
    def shown(self) -> dict[str, object]:
        return {
            "Times started": len(self.runs),
            "For": self.audience,
            "Seen": self.seen,
            "Hidden": self.hidden,
        }

    @property
    def running(self) -> Scene | None:
        now = self.prepared.campaign.scene_id
        live = (s for s in reversed(self.runs) if (not s.closed if s.is_side else s.pk == now))
        return next(live, None)


def scenes_of(gm: Seat) -> QuerySet[PreparedScene]:
    assert gm.is_gm
    return gm.campaign.prepared_scenes.all()


def find(gm: Seat, uid: str) -> PreparedScene:
    if (prepared := scenes_of(gm).filter(uid=uid).first()) is None:
        raise Gone("That prepared scene has been deleted.")
    return prepared


def running(seat: Seat) -> PreparedScene | None:
    """For a GM, what was prepared for the scene that they are in."""
    here = seat.side_scene_id or seat.campaign.scene_id
    return next(iter(_run_as(seat.campaign_id, here)), None) if seat.is_gm and here else None


@compiled
def _run_as(campaign_id: int, scene_id: int) -> QuerySet[PreparedScene]:
    return PreparedScene.objects.filter(campaign=campaign_id, runs__scene=scene_id)[:1]


def plan_of(gm: Seat, prepared: PreparedScene) -> Plan:
    return plans_of(gm, [prepared])[0]


def plans_of(gm: Seat, scenes: list[PreparedScene]) -> list[Plan]:
    """In a fixed number of queries."""
    roles = Role.objects.filter(prepared__in=scenes)
    npcs = several.npcs_of(gm, pk__in=roles.values("character"))
    revealed: dict[int, dict[int, bool]] = defaultdict(dict)
    for scene_id, npc_id, reveal in roles.values_list("prepared", "character", "revealed"):
        revealed[scene_id][npc_id] = reveal
    members, runs = defaultdict(list), defaultdict(list)
    planned = PlannedMember.objects.filter(prepared__in=scenes, seat__active=True)
    for member in planned.select_related("seat"):
        members[member.prepared_id].append(member.seat)
    for run in Run.objects.filter(prepared__in=scenes).select_related("scene").order_by("pk"):
        runs[run.prepared_id].append(run.scene)
    plans = []
    for scene in scenes:
        audience, own = only(*members[scene.pk]) if scene.is_side else TABLE, revealed[scene.pk]
        cast = [_cast_member(npc, own[npc.pk], audience) for npc in npcs if npc.pk in own]
        plans.append(Plan(scene, audience.seats, cast, runs[scene.pk]))
    return plans


def _cast_member(npc: Character, revealed: bool, audience: Audience) -> CastMember:
    seats = (row.seat for row in npc.acquainted.values() if row.seat.active and not row.seat.is_gm)
    met_by = listed(seat.name for seat in seats if audience.includes(seat))
    return CastMember(npc, revealed, npc.known_as(audience).seen, met_by)


def _mentions(text: str, name: str) -> bool:
    """Both are folded. Only Latin letters make it part of a word: some scripts have no spaces."""
    whole = rf"(?<![a-z]){re.escape(name)}(?![a-z])"
    return bool(name) and name in text and bool(re.search(whole, text))
