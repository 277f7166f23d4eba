"""Making many NPCs in one action, in a number of statements that does not grow with them.

An action holds the write lock, which on SQLite is every table's. `services.create` makes one
character of any kind, and a test keeps the two alike.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from characters import disclosure, moves, namesakes, sizes, staging, systems, tags, versions
from characters.editing import knows_any, reread_all, tell_of_change
from characters.files import sheet_file
from characters.models import Answer, Character, Status
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import everyone
from rpgtools.campaigns.models import Seat


@dataclass(frozen=True)
class Newcomer:
    name: str
    file: Mapping[str, Any] | None = None
    gm_notes: str = ""
    tags: Sequence[str] = ()


def add(
    act: Act, newcomers: Sequence[Newcomer], *, hidden: bool = True, on_stage: bool = False
) -> list[Character]:
    sizes.check_count(act.campaign.characters.count() + len(newcomers))
    aside = act.seat.side_scene is not None  # the table is to know nothing of them
    read = [sheet_file.split(each.file or {}) for each in newcomers]
    npcs = [_row(act, each, envelope) for each, (envelope, _) in zip(newcomers, read, strict=True)]
    for npc in npcs:
        npc.hidden, npc.in_scene = aside or hidden, on_stage and not aside
    _save_numbered(act, npcs)
    systems.get(act.campaign.system).begin_all(
        [
            (npc, None if each.file is None else keys)
            for npc, each, (_, keys) in zip(npcs, newcomers, read, strict=True)
        ]
    )
    _save_envelopes(act, npcs, [envelope for envelope, _ in read])
    sizes.check_cast(act.campaign)
    tags.add_each(act, [(npc, each.tags) for npc, each in zip(npcs, newcomers, strict=True)])
    versions.record_all(npcs, act.seat.name, "Created")
    if aside:
        act.check_scene()
        staging.set_all_in_scene(act.seat, npcs, on_stage)
        if not hidden:
            disclosure.introduce_all(npcs, everyone(act.seat))
    tell_of_change(act, knows_any(npcs))
    return npcs


def copies_of(originals: Sequence[Character], gm: Seat) -> list[Newcomer]:
    """For another campaign of this GM's. Call it before the action. No portraits."""
    sizes.check_at_once(originals)
    moves.preload(originals)
    tagged = tags.by_npc(gm)
    return [
        Newcomer(npc.name, sheet_file.dump_for(npc, gm), npc.gm_notes, tagged.get(npc.uid, ()))
        for npc in originals
    ]


def _row(act: Act, newcomer: Newcomer, envelope: sheet_file.Envelope) -> Character:
    return Character(
        campaign=act.campaign,
        system=act.campaign.system,
        is_npc=True,
        name=newcomer.name,
        concept=envelope.concept,
        known_for=envelope.known_for,
        description=envelope.description,
        alias=envelope.false_name,
        alias_description=envelope.false_description if envelope.false_name else "",
        gm_notes=newcomer.gm_notes or envelope.notes,
        reached=0 if newcomer.file is None else sheet_file.FINISHED,
    )


def _save_numbered(act: Act, npcs: list[Character]) -> None:
    names = [namesakes.Names(npc.name, npc.alias, npc.hidden) for npc in npcs]
    Character.objects.filter(campaign=act.campaign).number_namesakes(*names)
    for npc, numbered in zip(npcs, names, strict=True):
        npc.name_number, npc.alias_number = numbered.name_number, numbered.alias_number
    Character.objects.bulk_create(npcs)
    if npcs:
        npcs[0].number_acquaintances()


def _save_envelopes(act: Act, npcs: list[Character], envelopes: list[sheet_file.Envelope]) -> None:
    pairs = list(zip(npcs, envelopes, strict=True))
    Status.objects.bulk_create(
        Status(character=npc, text=text) for npc, its in pairs for text in its.statuses if text
    )
    Answer.objects.bulk_create(
        Answer(character=npc, question=each.question, text=each.answer)
        for npc, its in pairs
        for each in its.answers
        if each.answer
    )
    reread_all(act, npcs)
    moves.add_from_files([(npc, its.moves) for npc, its in pairs])
