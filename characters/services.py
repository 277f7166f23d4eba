"""Making characters, and what the GM and their players do with them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from characters import (
    crowds,
    diaries,
    held_changes,
    portraits,
    quotas,
    signals,
    sizes,
    staging,
    systems,
    tags,
    versions,
)
from characters.disclosure import CAST, introduce
from characters.editing import (
    announce,
    changing_all,
    check_may_rebuild,
    knows_of,
    tell_of_change,
)
from characters.files import sheet_file
from characters.held_changes import ChangeKind, hold_by_hand
from characters.models import Character, SheetStage, SheetVersion
from characters.namesakes import UNNAMED
from characters.problems import breaches
from characters.visibility import problems
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import everyone, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Part, Seat, User
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal
from rpgtools.text import fold, shorten

STATUS = register(EntryKind("status", "Status", routine=True))
SHEET = register(EntryKind("sheet", "Sheet", in_recap=False))
APPROVAL = register(EntryKind("approval", "Approval", routine=True, in_recap=False))

File = Mapping[str, Any]


def create(
    act: Act,
    name: str = "",
    *,
    file: File | None = None,
    npc: bool = False,
    hidden: bool = True,
    on_stage: bool = False,
) -> Character:
    """A player makes their own PC. A GM makes an NPC, or a PC for someone to claim.

    An NPC joins the act's scene only if `on_stage`.
    """
    sizes.check_count(act.campaign.characters.count() + 1)
    aside = npc and act.seat.side_scene is not None  # the table is to know nothing of them
    character = Character(
        campaign=act.campaign,
        system=act.campaign.system,
        seat=None if npc or act.seat.is_gm else act.seat,
        is_npc=npc,
        hidden=aside or (npc and hidden),
        in_scene=not npc or (on_stage and not aside),
    )
    _begin(act, character, name, file)
    if aside:
        act.check_scene()
        staging.set_in_scene(act.seat, character, on_stage)
        if not hidden:
            introduce(character, everyone(act.seat))
    tell_of_change(act, knows_of(character))
    # A file may claim experience that was never earned here, so it goes to the GM for approval.
    gained = character.seat and systems.get(character.system).gains(character)
    if gained and not breaches(problems(character)):
        submit(character)
    return character


def create_alone(owner: User, system: str, name: str = "", file: File | None = None) -> Character:
    quotas.check_owner(owner.pk)
    sizes.check_count(owner.characters.count() + 1)
    return _begin(None, Character(owner=owner, system=system), name, file)


def create_npcs(
    act: Act,
    name: str,
    sheet: File | Callable[[Character], None],
    *,
    count: int = 1,
    hidden: bool = True,
    on_stage: bool = False,
    awaits_contest: bool = False,
) -> list[Character]:
    """Quick NPCs, from a file or filled in by a function. Several are numbered.

    For `awaits_contest`, see `disclosure.enter_contest`.
    """
    secret = hidden and not awaits_contest
    names = [name] if count == 1 else _numbered(act, name, count, hidden=secret)
    given = None if callable(sheet) else sheet
    newcomers = [crowds.Newcomer(each, given) for each in names]
    npcs = crowds.add(act, newcomers, hidden=hidden, on_stage=on_stage)
    staging.update_all(npcs, awaits_contest=hidden and awaits_contest)
    if callable(sheet):
        with changing_all(act, npcs, "Created"):
            for npc in npcs:
                npc.update(reached=sheet_file.FINISHED)
                sheet(npc)
    return npcs


def duplicate(act: Act, original: Character, *, on_stage: bool = False) -> Character:
    stem = original.name.rstrip("0123456789").strip() or original.name or UNNAMED
    (name,) = _numbered(act, stem, 1, hidden=True, first=2)
    copy = copy_of(act, original, act.seat, name, on_stage=on_stage)
    portraits.copy(original, copy)
    return copy


def copy_of(
    act: Act, original: Character, reader: Seat | None, name: str = "", *, on_stage: bool = False
) -> Character:
    """Into the act's campaign, with what `reader` may take from the original's. No portrait."""
    file = sheet_file.dump_for(original, reader)
    copy = create(act, name, file=file, npc=original.is_npc, on_stage=on_stage)
    if reader and reader.is_gm and act.seat.is_gm:
        copy.update(gm_notes=original.gm_notes)
        tags.add(act, [copy], tags.of(original))
    return copy


def delete(act: Act | None, character: Character) -> None:
    if character.locked or (act and _has_played(act.seat, character)):
        raise Refusal(f"{character} has been in play, so the GM can retire but not delete them.")
    if act and character.is_npc and (character.acquainted or not character.hidden):
        raise Refusal(f"The players know of {character}. Retire them instead.")
    if act:
        check_may_rebuild(act.seat, character)
        signals.character_deleted.send(Character, act=act, character=character)
        tell_of_change(act, knows_of(character))
    portraits.remove(character, portraits.TRUE_FACE, portraits.FALSE_FACE)
    character.delete()


def submit(character: Character) -> None:
    if broken := breaches(problems(character)):
        raise Refusal(f"An illegal sheet stays a draft. {broken[0].message}")
    if character.stage == SheetStage.DRAFT:
        character.update(stage=SheetStage.SUBMITTED)


def approve(act: Act, character: Character, *, exception: bool = False) -> None:
    broken = breaches(problems(character))
    if broken and not exception:
        raise Refusal(f"{broken[0].message} You can approve the sheet as an exception.")
    character.update(stage=SheetStage.APPROVED, locked=True, exception=bool(broken))
    news = "is approved as an exception" if broken else "is approved"
    _tell_player(act, character, news, APPROVAL)


def reopen(act: Act, character: Character) -> None:
    character.update(stage=SheetStage.DRAFT, locked=False, exception=False)
    _tell_player(act, character, "is open for changes")


def restore(act: Act, character: Character, version: SheetVersion) -> None:
    if versions.restore(character, version, act.seat.name):
        _tell_player(act, character, "is back to an earlier build")


def hand_to(act: Act, character: Character, seat: Seat | None) -> None:
    if character.is_npc:
        raise Refusal("NPCs stay with the GM.")
    character.update(seat=seat)
    news = f"is now played by {seat}" if seat else "is free for a player to claim"
    with act.within(None):
        announce(act, CAST, character, news)


def claim(act: Act, character: Character) -> None:
    if character.seat and character.seat.active:
        raise Refusal(f"{character.seat} already plays {character}.")
    hand_to(act, character, act.seat)


def retire(act: Act, character: Character, *, retired: bool) -> None:
    retire_all(act, [character], retired=retired)


def retire_all(act: Act, characters: Sequence[Character], *, retired: bool) -> None:
    staging.update_all(characters, retired=retired)
    news = "leaves the story" if retired else "returns to the story"
    with act.within(None):
        for character in characters:
            if character.acquainted or not character.hidden:
                announce(act, CAST, character, news)


def add_status(act: Act | None, character: Character, text: str) -> None:
    statuses = [status.text for status in character.statuses.all()]
    if len(statuses) >= limits.STATUSES:
        raise Refusal(f"A character has {limits.STATUSES} statuses at most; clear one first.")
    if fold(text) not in map(fold, statuses) and not hold_by_hand(act, character, MARKING, text):
        character.statuses.create(text=text)
        if act:
            announce(act, STATUS, character, f"is marked “{text}”")


def clear_status(act: Act | None, character: Character, uid: str) -> None:
    for status in character.statuses.filter(uid=uid):
        if hold_by_hand(act, character, CLEARING, status.text):
            return
        status.delete()
        if act:
            announce(act, STATUS, character, f"is no longer marked “{status.text}”")


def _clear_by_text(act: Act, character: Character, text: str) -> None:
    for status in character.statuses.filter(text=text):
        clear_status(act, character, status.uid)


MARKING = held_changes.register(ChangeKind("status", "is marked “{}”", add_status))
CLEARING = held_changes.register(
    ChangeKind("no_status", "is no longer marked “{}”", _clear_by_text)
)


def follow_user(guest: User, user: User, **_: Any) -> None:
    guest.characters.update(owner=user)


def _has_played(seat: Seat, character: Character) -> bool:
    """Whether this seat can see a contest of theirs in the log.

    `locked` cannot tell, because reopening a sheet clears it.
    """
    return Part.objects.visible_to(seat).filter(subject=character.uid).exclude(outcome="").exists()


def _begin(act: Act | None, character: Character, name: str, file: File | None) -> Character:
    character.name = name
    character.save()
    systems.get(character.system).begin(character)
    if file is not None:
        character.refresh_from_db()
        sheet_file.fill(character, file)
        character.update(name=name or character.name)
        diaries.receive(act, character, sheet_file.split(file)[0].diary)
    character.refresh_from_db()
    versions.record(character, act.seat.name if act else str(character.owner), "Created")
    return character


def _numbered(act: Act, stem: str, count: int, *, hidden: bool, first: int = 1) -> list[str]:
    cast, here = list(act.campaign.characters.all()), everyone(act.seat)
    staging.place(cast, act.seat)
    # Numbers that players read ignore NPCs hidden from them, or a gap would give those away.
    known = (c for c in cast if (c.awaits_contest and c.in_scene) or c.known_as(here).seen)
    taken = {c.name for c in cast} if hidden else {c.alias or c.name for c in known}
    stem = shorten(stem, limits.NAME - 4)
    names = (f"{stem} {number}" for number in range(first, first + count + len(taken)))
    return [name for name in names if name not in taken][:count]


def _tell_player(act: Act, character: Character, news: str, kind: EntryKind = SHEET) -> None:
    if not character.is_npc:
        words = Words(text=f"{character}’s sheet {news}.", subject=character.uid)
        with act.within(None):
            act.log(kind, words, audience=only(character.seat))
