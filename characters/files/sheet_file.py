"""Sheet files. This module handles the keys that all systems share; each system adds its own."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Annotated, Any

from pydantic import Field, ValidationError

from characters import diaries, moves, notes, questions, systems
from characters.files.causes import sentence
from characters.files.lenient import (
    Lenient,
    Line,
    PageOfText,
    Paragraphs,
    Whole,
    Word,
    by_word,
    word,
)
from characters.models import Character
from characters.problems import Problem
from rpgtools import limits
from rpgtools.campaigns import games
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.web import jsonfile

FORMAT = "rpgtools-sheet"
ARCHIVE_FORMAT = "rpgtools-campaign"
VERSION = 1
SIZE = jsonfile.MB
FINISHED = 99  # past any builder step: a sheet from a file has been through them all

Name = Annotated[Line, Field(max_length=limits.NAME)]
Sentence = Annotated[Line, Field(max_length=limits.LINE)]
Description = Annotated[Paragraphs, Field(max_length=limits.DESCRIPTION)]


class Answered(Lenient):
    question: Annotated[Sentence, Field(min_length=1)]
    answer: Annotated[Paragraphs, Field(max_length=limits.MESSAGE)]


class Envelope(Lenient):
    format: Word = FORMAT
    version: Whole = VERSION
    system: Word = ""
    name: Name = ""
    concept: Sentence = ""
    known_for: Sentence = ""
    notes: Annotated[Paragraphs, Field(max_length=limits.NOTES)] = ""
    diary: Annotated[PageOfText, Field(max_length=limits.PAGE)] = ""
    description: Description = ""
    answers: Annotated[list[Answered], Field(max_length=limits.ANSWERS)] = []
    false_description: Description = ""
    npc: bool = False
    false_name: Name = ""
    statuses: Annotated[list[Name], Field(max_length=limits.STATUSES)] = []
    moves: Annotated[list[dict[str, Any]], Field(max_length=2 * limits.MOVES)] = []


def read(file: IO[bytes]) -> dict[str, Any]:
    """A well-formed sheet file of any system, legal or not."""
    try:
        data: dict[str, Any] = jsonfile.load(file, SIZE)
    except jsonfile.TooLarge as refusal:
        raise Refusal(f"{refusal} If it is a campaign archive, import it instead.") from None
    check(data)
    return data


def dump(character: Character) -> dict[str, Any]:
    """The sheet itself, which whoever plays the character may know."""
    optional = {
        "concept": character.concept,
        "known_for": character.known_for,
        "description": character.description,
        "npc": character.is_npc,
        "statuses": [status.text for status in character.statuses.all()],
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "system": character.system,
        "name": character.name,
        **{key: value for key, value in optional.items() if value},
        **systems.get(character.system).to_file(character),
    }


def dump_for(character: Character, seat: Seat | None) -> dict[str, Any]:
    """A download or a copy by a seat that controls the character, with that seat's own writing.

    An NPC's notes are the GMs' secrets, and stay behind.
    """
    answers = questions.answers(character, seat).items()
    private = {
        "notes": "" if character.is_npc else notes.of(character, seat),
        "answers": [{"question": question, "answer": text} for question, text in answers],
        "diary": diaries.of(character, seat),
        "false_name": character.alias,
        "false_description": character.alias_description,
        "moves": moves.to_file(character),
    }
    return dump(character) | {key: value for key, value in private.items() if value}


def fill(character: Character, data: Mapping[str, Any]) -> None:
    """Replace the sheet with this file's, legal or not. Call it within `changing`."""
    envelope, keys = split(data)
    for field in ("name", "concept", "known_for", "description"):
        setattr(character, field, getattr(envelope, field))
    character.reached = FINISHED
    character.alias = envelope.false_name if character.is_npc else ""
    character.alias_description = envelope.false_description if character.alias else ""
    character.save()
    notes.write(character, character.seat, envelope.notes)
    questions.answer(character, character.seat, {a.question: a.answer for a in envelope.answers})
    if [status.text for status in character.statuses.all()] != envelope.statuses:
        character.statuses.all().delete()
        for text in filter(None, envelope.statuses):
            character.statuses.create(text=text)
    with _named_causes():
        systems.get(character.system).from_file(character, keys)
        character.refresh_from_db()
        moves.from_file(character, envelope.moves)


def check(data: Mapping[str, Any]) -> Sequence[Problem]:
    system = systems.get(system_of(data))
    envelope, keys = split(data)
    with _named_causes():
        found = list(system.check_file(keys, npc=envelope.npc))
        moves.read_file(system.game.key, envelope.moves)
    return found if envelope.name else [Problem("who", "A character needs a name."), *found]


def system_of(data: Any) -> str:
    """The system's key, once the file has proved to be a sheet that this version can read."""
    if not isinstance(data, Mapping):
        raise Refusal("A sheet file holds one JSON object, in { }; this one holds something else.")
    with _named_causes():
        top = by_word(data)
        named = word(str(top.get("format", "")))
        if named == ARCHIVE_FORMAT:
            raise Refusal("This is a whole campaign’s archive, not a sheet. Import it instead.")
        if named != FORMAT:
            found = (
                f"its format is “{top['format']!s:.60}”" if "format" in top else "it has no format"
            )
            raise Refusal(f"This is not a sheet file: {found}, and a sheet's is “{FORMAT}”.")
        head = Envelope.model_validate({key: top.get(key) for key in ("version", "system")})
    if head.version != VERSION:
        fix = "Update rpgtools to open it" if head.version > VERSION else "There is no such version"
        raise Refusal(f"version: this sheet is version {head.version}, not {VERSION}. {fix}.")
    for game in games.all_games():
        if _letters(head.system) in (game.key, _letters(game.name)):
            return game.key
    known = ", ".join(game.key for game in games.all_games())
    if not head.system:
        raise Refusal(f"system: the sheet must name its system, one of {known}.")
    raise Refusal(f"system: “{head.system:.60}” is not one of {known}.")


def split(data: Mapping[str, Any]) -> tuple[Envelope, dict[str, Any]]:
    with _named_causes():
        keys = by_word(data)
        shared = {name: keys.pop(name) for name in Envelope.model_fields if name in keys}
        envelope = Envelope.model_validate(shared)
        if len({each.question for each in envelope.answers}) < len(envelope.answers):
            raise ValueError("answers: one question is there twice; keep one")
        return envelope, keys


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, word(name)))


@contextmanager
def _named_causes() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Refusal(" ".join(map(sentence, error.errors()[:5]))) from None
    except ValueError as error:
        cause = str(error).rstrip(".")
        raise Refusal(f"{cause[:1].upper()}{cause[1:]}.") from None
