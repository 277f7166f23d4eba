"""What a seat calls the characters, game sessions and scenes that entries refer to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models import Exists, OuterRef

from characters import namesakes
from characters.models import Character, FormerName
from rpgtools.campaigns.models import GameSession, Part, Scene, Seat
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
    rows = Character.objects.known_to(seat).only(*columns).order_by("pk")
    known = [_known(character, seat) for character in rows]
    if not seat.is_gm:  # a GM's parts carry true ids, which never change
        known = _with_former_names(known, seat)
    return sorted(known, key=lambda each: (each.is_npc, by_name(each.name)))


def by_subject(characters: Iterable[Known]) -> dict[str, Known]:
    return {subject: known for known in characters for subject in known.subjects}


def _known(character: Character, seat: Seat) -> Known:
    uid, name = character.public_uid, character.public_name
    subjects = [uid]
    if seat.is_gm:
        uid, name = character.uid, str(character)
        subjects = [uid, character.alias_uid] if character.alias else [uid]
    return Known(uid, name, tuple(subjects), character.is_npc, character.seat_id)


def _with_former_names(present: list[Known], seat: Seat) -> list[Known]:
    """Each name in this seat's log is someone of its own, until an unmasking says who it was."""
    logged = Exists(Part.objects.visible_to(seat).filter(subject=OuterRef("subject")))
    former = list(FormerName.objects.filter(logged, campaign=seat.campaign_id).order_by("pk"))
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
class Stretch:
    """A run of entries in one scene, or in one game session outside any scene."""

    session: GameSession
    scene: Scene | None
    entries: list[VisibleEntry]


def stretches(entries: list[VisibleEntry]) -> Iterator[Stretch]:
    sessions = GameSession.objects.in_bulk({entry.session_id for entry in entries})
    scenes = Scene.objects.in_bulk({entry.scene_id for entry in entries if entry.scene_id})
    for (session, scene), run in groupby(entries, lambda e: (e.session_id, e.scene_id)):
        yield Stretch(sessions[session], scenes.get(scene), list(run))
