"""What a seat calls the characters, game sessions and scenes that entries refer to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from django.db.models import Exists, OuterRef

from characters import met, namesakes
from characters.models import Character
from characters.visibility import load_acquaintances
from rpgtools.campaigns import visible_scenes
from rpgtools.campaigns.models import GameSession, Part, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.text import by_name, listed


@dataclass(frozen=True)
class Known:
    uid: str
    name: str
    subjects: tuple[str, ...]  # the ids that this seat's parts may carry for them
    is_npc: bool
    seat_id: int | None


def known_characters(seat: Seat) -> list[Known]:
    """The party, then NPCs. By name, since the order of making says when an NPC was prepared."""
    columns = ("uid", "alias_uid", "is_npc", "seat_id", *namesakes.COLUMNS)
    rows = list(Character.objects.known_to(seat).only(*columns).order_by("pk"))
    if not seat.is_gm:
        load_acquaintances(rows)
    known = [_known(character, seat) for character in rows]
    if not seat.is_gm:  # a GM's parts carry true ids, which never change
        known = _with_former_names(known, seat)
    return sorted(known, key=lambda each: (each.is_npc, by_name(each.name)))


def by_subject(characters: Iterable[Known]) -> dict[str, Known]:
    return {subject: known for known in characters for subject in known.subjects}


def _known(character: Character, seat: Seat) -> Known:
    face = character.known_as(seat)
    subjects = (face.uid, character.alias_uid) if seat.is_gm and character.alias else (face.uid,)
    return Known(face.uid, face.name, subjects, character.is_npc, character.seat_id)


def _with_former_names(present: list[Known], seat: Seat) -> list[Known]:
    """Each name in this seat's log is someone of its own, until an unmasking says who it was."""
    logged = Exists(Part.objects.visible_to(seat).filter(subject=OuterRef("subject")))
    rows = met.former_names(seat).filter(logged)
    # The table and the seat may each have had the name. Either may have been told who it was.
    by_id = {row.subject: row for row in sorted(rows, key=lambda row: (bool(row.really), row.pk))}
    former = sorted(by_id.values(), key=lambda row: row.pk)
    known = {each.uid: each for each in present}
    gone = [row for row in former if row.subject not in known and not row.really]
    # Someone in the cast may have taken the name since.
    taken = {each.name for each in present}
    names = namesakes.told_apart(row.name + " (earlier)" * (row.name in taken) for row in gone)
    for row, name in zip(gone, names, strict=True):
        known[row.subject] = Known(row.subject, name, (row.subject,), is_npc=True, seat_id=None)
    masks = defaultdict(list)
    for row in former:
        masks[row.really].append(row)
    for uid in masks.keys() & known.keys():
        was = listed(dict.fromkeys(row.name for row in masks[uid]))
        subjects = (uid, *(row.subject for row in masks[uid]))
        known[uid] = replace(known[uid], name=f"{known[uid].name} (was {was})", subjects=subjects)
    return list(known.values())


@dataclass(frozen=True)
class KnownScene:
    pk: int
    uid: str
    title: str
    is_side: bool

    def __str__(self) -> str:
        return f"Side scene: {self.title}" if self.is_side else self.title


def known_scenes(seat: Seat, latest: int | None = None, **lookups: Any) -> list[KnownScene]:
    """The table's scenes and the side scenes that the seat may know of, newest first."""
    rows = visible_scenes.rows_known_to(seat, with_the_tables=True).filter(**lookups)
    return [
        KnownScene(row.pk, row.uid, visible_scenes.title_of(row, seat), row.is_side)
        for row in rows.order_by("-pk")[:latest]
    ]


@dataclass(frozen=True)
class SceneRun:
    """A run of entries in one scene, or in one game session outside any scene."""

    session: GameSession
    scene: KnownScene | None
    entries: list[VisibleEntry]


def stretches(seat: Seat, entries: list[VisibleEntry]) -> Iterator[SceneRun]:
    sessions = GameSession.objects.in_bulk({entry.session_id for entry in entries})
    found = known_scenes(seat, pk__in={entry.scene_id for entry in entries if entry.scene_id})
    scenes: dict[int | None, KnownScene] = {scene.pk: scene for scene in found}
    for (session, scene), run in groupby(entries, lambda e: (e.session_id, e.scene_id)):
        yield SceneRun(sessions[session], scenes.get(scene), list(run))


def scene_by_scene(entries: list[VisibleEntry]) -> list[VisibleEntry]:
    """For a story: each side scene in one piece, after the table's scene in which it began."""
    runs: list[list[VisibleEntry]] = []
    of_side_scene: dict[int, list[VisibleEntry]] = {}
    at_table: list[VisibleEntry] = []
    for entry in entries:
        run = of_side_scene.setdefault(entry.side_scene_id, []) if entry.side_scene_id else at_table
        if run and run[-1].scene_id != entry.scene_id:
            run = at_table = []
        if not run:
            runs.append(run)
        run.append(entry)
    return [entry for run in runs for entry in run]
