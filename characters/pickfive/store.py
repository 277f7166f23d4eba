"""Between a character's rows and the sheet that the rules read."""

from collections.abc import Sequence
from dataclasses import asdict

from characters.models import Character
from characters.pickfive import rules
from characters.pickfive.models import Pick, Possession, Stature


def sheet_of(character: Character) -> rules.Sheet:
    return rules.Sheet(
        tuple(row.as_rule() for row in character.picks.all()),
        tuple(row.as_rule() for row in character.possessions.all()),
        rules.Scale(character.stature.scale),
    )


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
