"""Between a character's rows and the sheet that the rules read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache

from characters.models import Character
from characters.pickfive import rules
from characters.pickfive.models import Pick, Possession, Stature


def sheet_of(character: Character) -> rules.Sheet:
    return getattr(character.stature, "sheet", None) or _read([character])[0]


def preload(characters: Sequence[Character]) -> None:
    """Each sheet is kept on its stature, so that rereading the character forgets it."""
    for character, sheet in zip(characters, _read(characters), strict=True):
        vars(character.stature)["sheet"] = sheet


def _read(characters: Sequence[Character]) -> list[rules.Sheet]:
    ids = [character.pk for character in characters]
    picks, possessions = defaultdict(list), defaultdict(list)
    for pk, kind, name in Pick.objects.filter(character__in=ids).values_list(
        "character", "kind", "name"
    ):
        picks[pk].append(_pick(kind, name))
    for row in Possession.objects.filter(character__in=ids):
        possessions[row.character_id].append(row.as_rule())
    return [
        rules.Sheet(tuple(picks[c.pk]), tuple(possessions[c.pk]), rules.Scale(c.stature.scale))
        for c in characters
    ]


@lru_cache(maxsize=256)  # a cast has the same few picks over and over
def _pick(kind: str, name: str) -> rules.Pick:
    return rules.Pick(rules.PickKind(kind), name)


def save(character: Character, sheet: rules.Sheet) -> None:
    save_list(character, [Pick(kind=pick.kind, name=pick.name) for pick in sheet.picks])
    character.possessions.all().delete()
    Possession.objects.bulk_create(
        Possession(character=character, **asdict(possession)) for possession in sheet.possessions
    )
    Stature.objects.filter(character=character).update(scale=sheet.scale)


def save_list(character: Character, rows: Sequence[Pick]) -> None:
    """Written afresh, since two picks can't trade slots in place under the unique constraint."""
    character.picks.all().delete()
    Pick.objects.bulk_create(
        Pick(uid=row.uid, character=character, slot=slot, kind=row.kind, name=row.name)
        for slot, row in enumerate(rows, start=1)
    )
