"""Saved moves: sets of choices that are kept with a character, for its player and the GMs alone.

A move holds names and no numbers, so whatever uses one works it out from the sheet as that is now.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field, ValidationError

from characters import systems
from characters.files.causes import sentence
from characters.files.lenient import Lenient, Line, Word, by_word
from characters.models import Character, Move
from rpgtools import limits
from rpgtools.campaigns.compiled import compiled
from rpgtools.refusal import Refusal
from rpgtools.text import fold

NEEDS_A_NAME = "Give the move a name."


@dataclass(frozen=True)
class Saved:
    uid: str
    name: str
    role: str
    choices: Any  # of the system's `move_type`


class Heading(Lenient):
    """The keys of a move in a sheet file that are not the system's own."""

    name: Annotated[Line, Field(max_length=limits.NAME)] = ""
    role: Word = ""


def preload(characters: Iterable[Character]) -> None:
    if unread := [each for each in characters if each.saved_moves is None]:
        found = defaultdict(list)
        for row in _rows_of([each.pk for each in unread]):
            found[row.character_id].append(row)
        for character in unread:
            character.saved_moves = [_read(character, row) for row in found[character.pk]]


def of(character: Character) -> list[Saved]:
    preload([character])
    return list(character.saved_moves or ())


def in_role(character: Character, role: str) -> Saved | None:
    return next((saved for saved in of(character) if saved.role == role), None)


def save(character: Character, name: str, choices: Lenient) -> None:
    """A name that is in use already gets these choices in place of its own."""
    if not name:
        raise Refusal(NEEDS_A_NAME)
    row = _called(character, name)
    if row is None and character.moves.filter(role="").count() >= limits.MOVES:
        raise Refusal(f"A character keeps {limits.MOVES} moves at most. Delete one first.")
    row = row or Move(character=character)
    row.name = name
    _write(character, row, choices)


def remember(character: Character, role: str, choices: Lenient) -> bool:
    """Keep these, unnamed, as their last attack or the like. Says whether that is a change."""
    if (kept := in_role(character, role)) and kept.choices == choices:
        return False
    row = character.moves.filter(role=role).first() or Move(character=character, role=role)
    _write(character, row, choices)
    return True


def rename(character: Character, uid: str, name: str) -> None:
    if not name:
        raise Refusal(NEEDS_A_NAME)
    if (other := _called(character, name)) and other.uid != uid:
        raise Refusal(f"{character} has a move called “{other.name}” already.")
    if not character.moves.filter(uid=uid, role="").update(name=name):
        raise Refusal("That move has been deleted.")
    _forget(character)


def delete(character: Character, uid: str) -> None:
    character.moves.filter(uid=uid).delete()
    _forget(character)


def to_file(character: Character) -> list[dict[str, Any]]:
    return [written(each.choices, each.name, each.role) for each in of(character)]


def written(choices: Lenient, name: str = "", role: str = "") -> dict[str, Any]:
    """One move of a sheet file."""
    return ({"role": role} if role else {"name": name}) | _plain(choices)


def read_file(system: str, listed: Sequence[Mapping[str, Any]]) -> list[Saved]:
    """ValueError if they are malformed. A move that does not fit its sheet is not."""
    found: dict[tuple[str, str], Saved] = {}
    for number, keys in enumerate(listed, 1):
        try:
            move = _from_keys(systems.get(system), by_word(keys))
        except ValidationError as error:
            raise ValueError(f"Move {number}: {sentence(error.errors()[0])}") from None
        except ValueError as error:
            raise ValueError(f"Move {number}: {error}") from None
        if found.setdefault((move.role, fold(move.name)), move) is not move:
            raise ValueError(f"Move {number}: “{move.name or move.role}” is given twice; keep one")
    if sum(not move.role for move in found.values()) > limits.MOVES:
        raise ValueError(f"moves: a character keeps {limits.MOVES} at most")
    return list(found.values())


def from_file(character: Character, listed: Sequence[Mapping[str, Any]]) -> None:
    """Call it once the sheet is in place."""
    character.moves.all().delete()
    add_from_files([(character, listed)])


def add_from_files(given: Sequence[tuple[Character, Sequence[Mapping[str, Any]]]]) -> None:
    Move.objects.bulk_create(
        Move(
            character=character,
            name=move.name,
            role=move.role,
            choices=_plain(
                systems.get(character.system).move_renamed(character, move.choices, None)
            ),
        )
        for character, listed in given
        for move in read_file(character.system, listed)
    )
    for character, _ in given:
        _forget(character)


def _from_keys(system: systems.SheetSystem, keys: dict[str, Any]) -> Saved:
    if system.move_type is None:
        raise ValueError(f"{system.game.name} has no saved moves")
    head = Heading.model_validate({key: keys.pop(key, None) for key in Heading.model_fields})
    if head.role not in ("", *system.move_roles):
        raise ValueError(f"{system.game.name} has no role called “{head.role:.60}”")
    if bool(head.name) == bool(head.role):
        raise ValueError("give it a name" + (" or a role, not both" if head.role else ""))
    return Saved("", head.name, head.role, system.move_type.model_validate(keys))


@compiled
def _rows_of(characters: list[int]) -> QuerySet[Move]:
    return Move.objects.filter(character__in=characters)


def _read(character: Character, row: Move) -> Saved:
    """An imported archive may have been edited, so what is stored is not taken on trust."""
    system = systems.get(character.system)
    assert system.move_type
    try:
        choices = system.move_type.model_validate(row.choices)
    except ValidationError:
        raise Refusal(f"One of {character}’s saved moves can't be read.") from None
    return Saved(row.uid, row.name, row.role, system.move_renamed(character, choices, row.saved))


def _called(character: Character, name: str) -> Move | None:
    return next((m for m in character.moves.filter(role="") if fold(m.name) == fold(name)), None)


def _write(character: Character, row: Move, choices: Lenient) -> None:
    row.choices, row.saved = _plain(choices), timezone.now()
    row.save()
    _forget(character)


def _plain(choices: Lenient) -> dict[str, Any]:
    return choices.model_dump(mode="json", exclude_defaults=True)


def _forget(character: Character) -> None:
    character.saved_moves = None
