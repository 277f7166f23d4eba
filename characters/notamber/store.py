"""Between the rows and the rules' own values."""

from collections import defaultdict
from collections.abc import Sequence

from characters.models import Character
from characters.notamber.models import Build, Phrase, PhraseKind
from characters.notamber.rules import Options, Sheet, Stat
from rpgtools.campaigns.models import Campaign


def options(campaign: Campaign | None) -> Options:
    return campaign.notamber_settings.options if campaign else Options()


def sheet_of(character: Character) -> Sheet:
    return getattr(character.notamber_build, "sheet", None) or _read([character])[0]


def preload(characters: Sequence[Character]) -> None:
    """Each sheet is kept on its build, so that rereading the character forgets it."""
    for character, sheet in zip(characters, _read(characters), strict=True):
        vars(character.notamber_build)["sheet"] = sheet


def _read(characters: Sequence[Character]) -> list[Sheet]:
    texts: dict[int, dict[str, list[str]]] = {c.pk: defaultdict(list) for c in characters}
    phrases = Phrase.objects.filter(character__in=list(texts))
    for pk, kind, text in phrases.values_list("character", "kind", "text"):
        texts[pk][kind].append(text)
    return [_sheet(character.notamber_build, texts[character.pk]) for character in characters]


def _sheet(build: Build, texts: dict[str, list[str]]) -> Sheet:
    return Sheet(
        stats={stat: getattr(build, stat) for stat in Stat},
        descriptors=tuple(texts[PhraseKind.DESCRIPTOR]),
        bad_stuff=next(iter(texts[PhraseKind.BAD_STUFF]), ""),
        powers=tuple(texts[PhraseKind.POWER]),
        tier=build.tier,
    )


def save(character: Character, sheet: Sheet) -> None:
    columns = {"tier": sheet.tier, **{stat.value: sheet.stat(stat) for stat in Stat}}
    character.notamber_build, _ = Build.objects.update_or_create(
        character=character, defaults=columns
    )
    texts = {
        PhraseKind.DESCRIPTOR: sheet.descriptors,
        PhraseKind.BAD_STUFF: (sheet.bad_stuff,) if sheet.bad_stuff else (),
        PhraseKind.POWER: sheet.powers,
    }
    Phrase.objects.filter(character=character).delete()
    Phrase.objects.bulk_create(
        Phrase(character=character, kind=kind, position=position, text=text)
        for kind, each in texts.items()
        for position, text in enumerate(each, 1)
    )
