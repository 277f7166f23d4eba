"""Reads a character's rows as a `Sheet`, and writes one back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from characters import cache
from characters.models import Character
from characters.pickfive import rules
from characters.pickfive.models import Pick, Possession, Stature


def sheet_of(character: Character) -> rules.Sheet:
    return sheets_of([character])[0]


def sheets_of(characters: Sequence[Character]) -> list[rules.Sheet]:
    return cache.values_of(characters, _read)


def _read(ids: list[int]) -> dict[int, rules.Sheet]:
    picks, possessions = defaultdict(list), defaultdict(list)
    for pick in Pick.objects.filter(character__in=ids):
        picks[pick.character_id].append(pick.as_rule())
    for possession in Possession.objects.filter(character__in=ids):
        possessions[possession.character_id].append(possession.as_rule())
    scales = dict(Stature.objects.filter(character__in=ids).values_list("character", "scale"))
    return {
        pk: rules.Sheet(
            tuple(picks[pk]), tuple(possessions[pk]), rules.Scale(scales.get(pk, rules.Scale.PEER))
        )
        for pk in ids
    }


def add_all(new: Sequence[tuple[Character, rules.Sheet]]) -> None:
    """For characters that have no rows yet."""
    Stature.objects.bulk_create(Stature(character=c, scale=sheet.scale) for c, sheet in new)
    _add_lists(new)


def save(character: Character, sheet: rules.Sheet) -> None:
    with cache.rewriting(character):
        character.picks.all().delete()
        character.possessions.all().delete()
        _add_lists([(character, sheet)])
        Stature.objects.filter(character=character).update(scale=sheet.scale)


def _add_lists(new: Sequence[tuple[Character, rules.Sheet]]) -> None:
    Pick.objects.bulk_create(
        Pick(character=character, slot=slot, kind=pick.kind, name=pick.name)
        for character, sheet in new
        for slot, pick in enumerate(sheet.picks, start=1)
    )
    Possession.objects.bulk_create(
        Possession(character=character, **asdict(possession))
        for character, sheet in new
        for possession in sheet.possessions
    )


def save_list(character: Character, rows: Sequence[Pick]) -> None:
    """Written afresh, since two picks can't trade slots in place under the unique constraint."""
    with cache.rewriting(character):
        character.picks.all().delete()
        Pick.objects.bulk_create(
            Pick(uid=row.uid, character=character, slot=slot, kind=row.kind, name=row.name)
            for slot, row in enumerate(rows, start=1)
        )
