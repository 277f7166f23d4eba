"""Pick Five's keys in a sheet file."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from characters.files.lenient import Lenient, Line, Paragraphs, word

from .picks import LABEL_LENGTH, Pick, PickKind, holding, pick_named
from .sheet import (
    MOST_POSSESSIONS,
    POSSESSION_NAME_LENGTH,
    POSSESSION_NOTE_LENGTH,
    Possession,
    PossessionKind,
    Scale,
    Sheet,
)
from .typed_lists import unknown_pick

MOST_PICKS = 20  # a list that is a little too long still opens, as a draft to mend
_OTHER_SPELLINGS = {"artefact": "artifact"}


def _rule_word(value: Any) -> Any:
    return _OTHER_SPELLINGS.get(word(value), word(value)) if isinstance(value, str) else value


class HoldingKeys(Lenient):
    holding: Annotated[Line, Field(max_length=LABEL_LENGTH)] = ""


def _pick(value: Any) -> Pick:
    if isinstance(value, dict):
        return holding(HoldingKeys.model_validate(value).holding)
    how = 'Write a Holding as {"holding": "its label"}'
    if not isinstance(value, str):
        raise ValueError(f"a pick is the name of an Attribute or a Power. {how}")
    if pick := pick_named(value):
        return pick
    if word(value) == PickKind.HOLDING:
        return holding("")
    raise ValueError(f"{unknown_pick(value[:100])} {how}")


class PossessionKeys(Lenient):
    kind: Annotated[PossessionKind, BeforeValidator(_rule_word)]
    name: Annotated[Line, Field(max_length=POSSESSION_NAME_LENGTH)] = ""
    note: Annotated[Paragraphs, Field(max_length=POSSESSION_NOTE_LENGTH)] = ""
    secret: Annotated[bool, BeforeValidator(_rule_word)] = False


class SheetKeys(Lenient):
    picks: Annotated[
        list[Annotated[Pick, BeforeValidator(_pick)]], Field(max_length=MOST_PICKS)
    ] = []
    possessions: Annotated[list[PossessionKeys], Field(max_length=MOST_POSSESSIONS)] = []
    scale: Annotated[Scale, BeforeValidator(_rule_word)] = Scale.PEER

    def sheet(self) -> Sheet:
        possessions = (Possession(p.kind, p.name, p.note, p.secret) for p in self.possessions)
        return Sheet(tuple(self.picks), tuple(possessions), self.scale)


def read(keys: Mapping[str, Any]) -> Sheet:
    """Raises pydantic's ValidationError for keys that describe no sheet, legal or not."""
    return SheetKeys.model_validate(keys).sheet()


def write(sheet: Sheet) -> dict[str, Any]:
    keys: dict[str, Any] = {
        "picks": [
            {"holding": p.name} if p.kind is PickKind.HOLDING else p.name for p in sheet.picks
        ],
        "possessions": [_possession_keys(possession) for possession in sheet.possessions],
    }
    if sheet.scale is not Scale.PEER:
        keys["scale"] = sheet.scale.value
    return keys


def _possession_keys(possession: Possession) -> dict[str, Any]:
    optional = {"note": possession.note, "secret": possession.secret}
    given = {key: value for key, value in optional.items() if value}
    return {"kind": possession.kind.value, "name": possession.name, **given}
