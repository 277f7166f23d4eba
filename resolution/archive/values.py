"""What each column of an archive may hold: what its model allows, on either database."""

import json
from base64 import b64decode
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial
from typing import Annotated, Any, Literal, NotRequired

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from pydantic import (
    AfterValidator,
    AwareDatetime,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    with_config,
)
from typing_extensions import TypedDict

from characters.files.causes import sentence
from characters.files.lenient import word
from resolution.archive import bounds
from resolution.archive.tables import Column, Table, is_snapshot, label
from resolution.dice.check import MOST_SIDES
from rpgtools import limits
from rpgtools.refusal import Refusal
from rpgtools.text import is_blank

EXACT = ConfigDict(extra="forbid", allow_inf_nan=False)
MOST_DICE = 1_000

Id = Annotated[int, Field(ge=1, lt=2**63)]
ID: TypeAdapter[int] = TypeAdapter(Id)
# Far enough from the calendar's ends to be shown in any time zone.
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 2, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))
]


@with_config(EXACT)
class Dice(TypedDict):
    sides: Annotated[int, Field(ge=2, le=MOST_SIDES)]
    count: Annotated[int, Field(ge=1, le=MOST_DICE)]
    explode: NotRequired[bool]
    faces: Annotated[list[int], Field(min_length=1, max_length=MOST_DICE)]
    side: NotRequired[str]
    nonce: NotRequired[str]
    seed: NotRequired[str]
    marks: NotRequired[str]
    numbered: NotRequired[bool]


DICE = TypeAdapter(Dice)


def _possible(dice: Dice) -> Dice:
    if min(dice["faces"]) < 1 or max(dice["faces"]) > dice["sides"]:
        raise ValueError(f"these dice have faces from 1 to {dice['sides']}")
    if len(dice["faces"]) < dice["count"]:
        raise ValueError(f"{dice['count']} dice need as many faces")
    return dice


@with_config(EXACT)
class Words(TypedDict, total=False):
    title: str
    face: str
    who: str
    dice: Annotated[Dice, AfterValidator(_possible)]
    verdict: str
    tone: Annotated[str, Field(pattern="^[a-z]*$")]  # it becomes a class in the page
    badges: Annotated[list[str], Field(max_length=100)]
    text: str
    working: str
    voice: Literal["character", "npc", "narrator", "talk"]
    emote: bool
    markdown: bool
    chance: Annotated[float, Field(ge=0, le=1)]


# Other JSON may be anything: `soundness` finds out whether its pages can be drawn.
SHAPES: dict[str, Any] = {
    "campaigns.part.data": Words,
    "characters.sheetversion.data": dict[str, Any],
}
PLAIN: dict[type, Any] = {
    models.ForeignKey: Id,
    models.BooleanField: bool,
    models.DateTimeField: Moment,
    models.FloatField: float,
    models.JSONField: Any,
}


def checked(table: Table, row: dict[str, Any]) -> dict[str, Any]:
    with suppress(ValidationError):
        return _schema(table).validate_python(row)
    # Only now, since it is slow, allow for a choice in another letter case or with stray spaces.
    for field in table.columns:
        if field.choices and isinstance(given := row.get(field.name), str):
            row[field.name] = {word(str(v)): v for v, _ in field.flatchoices}.get(
                word(given), given
            )
    try:
        return _schema(table).validate_python(row)
    except ValidationError as error:
        raise fault(table.name, row["id"], sentence(error.errors()[0])) from None


def dice(given: object) -> Dice | None:
    """A part's dice as an import would store them, if it would."""
    with suppress(ValidationError):
        return DICE.validate_python(given)
    return None


def row_id(table: str, row: dict[str, Any]) -> int:
    try:
        return ID.validate_python(row["id"])
    except ValidationError:
        raise fault(table, row["id"], "id: a whole number from 1 is needed.") from None


def fault(table: str, row_id: object, cause: str) -> Refusal:
    return Refusal(f"In {table}, the row with id {row_id!s:.20}: {cause}")


@cache
def _schema(table: Table) -> TypeAdapter[dict[str, Any]]:
    types: dict[str, Any] = {"id": Id}
    for field in table.columns:
        types[field.name] = NotRequired[_type(field) | None] if field.null else _type(field)
    typed_dict: Any = TypedDict  # mypy follows only those whose keys are written out
    return TypeAdapter(with_config(EXACT)(typed_dict("Row", types)))


def _type(field: Column) -> Any:
    if label(field) in SHAPES:
        return SHAPES[label(field)]
    if is_snapshot(field):
        return Annotated[dict[str, Any], AfterValidator(_small)]
    if isinstance(field, models.BinaryField):
        return Annotated[str, AfterValidator(partial(_decoded, field.max_length))]
    if isinstance(field, models.IntegerField):
        return _whole(field)
    if isinstance(field, models.CharField):
        if field.choices:
            values = [str(value) for value, _ in field.flatchoices]
            return Literal[(*values, "") if field.blank else tuple(values)]
        line = Annotated[str, Field(max_length=field.max_length), AfterValidator(_one_line)]
        needed = field.name in vars(field.model)["archive"].not_empty
        return Annotated[line, AfterValidator(_not_empty)] if needed else line
    if isinstance(field, models.TextField):
        return Annotated[str, Field(max_length=field.max_length or limits.NOTES)]
    for kind, plain in PLAIN.items():
        if isinstance(field, kind):
            return plain
    raise NotImplementedError(f"Archives have no way yet to hold {label(field)}.")


def _one_line(text: str) -> str:
    if "\n" in text or "\r" in text:
        raise ValueError("this holds one line")
    return text


def _not_empty(text: str) -> str:
    if is_blank(text):
        raise ValueError("this can't be left empty")
    return text


def _small(snapshot: dict[str, Any]) -> dict[str, Any]:
    if snapshot and len(json.dumps(snapshot, ensure_ascii=False)) > bounds.SNAPSHOT:
        raise ValueError(f"this holds {bounds.SNAPSHOT:,} characters at most")
    return snapshot


def _decoded(most: int | None, text: str) -> bytes:
    try:
        data = b64decode(text, validate=True)
    except ValueError:
        raise ValueError("bytes written in Base64 are needed") from None
    if most is not None and len(data) > most:
        raise ValueError(f"this holds {most:,} bytes at most")
    return data


def _whole(field: Column) -> Any:
    if field.choices:
        return Literal[tuple(int(value) for value, _ in field.flatchoices)]
    low, high = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
    for validator in field.validators:
        if isinstance(validator, MinValueValidator):
            low = max(low, validator.limit_value)
        elif isinstance(validator, MaxValueValidator):
            high = min(high, validator.limit_value)
    return Annotated[int, Field(ge=low, le=high)]
