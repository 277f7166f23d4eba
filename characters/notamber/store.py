"""Reads a character's rows as a `Sheet`, and writes one back."""

from collections import defaultdict
from collections.abc import Sequence

from characters import cache
from characters.models import Character
from characters.notamber.models import Build, Phrase, PhraseKind
from characters.notamber.rules import Options, Sheet, Stat
from rpgtools.campaigns.models import Campaign


def options(campaign: Campaign | None) -> Options:
    return campaign.notamber_settings.options if campaign else Options()


def sheet_of(character: Character) -> Sheet:
    return sheets_of([character])[0]


def sheets_of(characters: Sequence[Character]) -> list[Sheet]:
    return cache.values_of(characters, _read)


def _read(ids: list[int]) -> dict[int, Sheet]:
    texts: dict[int, dict[str, list[str]]] = {pk: defaultdict(list) for pk in ids}
    phrases = Phrase.objects.filter(character__in=ids)
    for pk, kind, text in phrases.values_list("character", "kind", "text"):
        texts[pk][kind].append(text)
    builds = {build.character_id: build for build in Build.objects.filter(character__in=ids)}
    # A character who was deleted a moment ago has no rows.
    return {pk: _sheet(builds[pk], texts[pk]) if pk in builds else Sheet() for pk in ids}


def _sheet(build: Build, texts: dict[str, list[str]]) -> Sheet:
    descriptors = tuple(texts[PhraseKind.DESCRIPTOR])
    return Sheet(
        stats={stat: getattr(build, stat) for stat in Stat},
        descriptors=descriptors,
        bad_stuff=next(iter(texts[PhraseKind.BAD_STUFF]), ""),
        powers=tuple(texts[PhraseKind.POWER]),
        tier=build.tier,
        partly_written=build.tier is not None and bool(descriptors) and not build.fleshed_out,
    )


def add_all(new: Sequence[tuple[Character, Sheet]]) -> None:
    """For characters that have no rows yet."""
    Build.objects.bulk_create(Build(character=c, **_columns(sheet)) for c, sheet in new)
    Phrase.objects.bulk_create(row for c, sheet in new for row in _phrases(c, sheet))


def save(character: Character, sheet: Sheet) -> None:
    with cache.rewriting(character):
        character.notamber_build, _ = Build.objects.update_or_create(
            character=character, defaults=_columns(sheet)
        )
        Phrase.objects.filter(character=character).delete()
        Phrase.objects.bulk_create(_phrases(character, sheet))


def _columns(sheet: Sheet) -> dict[str, object]:
    stats = {stat.value: sheet.stat(stat) for stat in Stat}
    return {"tier": sheet.tier, "fleshed_out": sheet.fleshed_out, **stats}


def _phrases(character: Character, sheet: Sheet) -> list[Phrase]:
    texts = {
        PhraseKind.DESCRIPTOR: sheet.descriptors,
        PhraseKind.BAD_STUFF: (sheet.bad_stuff,) if sheet.bad_stuff else (),
        PhraseKind.POWER: sheet.powers,
    }
    return [
        Phrase(character=character, kind=kind, position=position, text=text)
        for kind, each in texts.items()
        for position, text in enumerate(each, 1)
    ]
