"""Between the rows and the rules' own values."""

from characters.models import Character
from characters.notamber.models import Build, Phrase
from characters.notamber.rules import Options, Sheet, Stat
from rpgtools.campaigns.models import Campaign


def options(campaign: Campaign | None) -> Options:
    return campaign.notamber_settings.options if campaign else Options()


def sheet_of(character: Character) -> Sheet:
    build = character.notamber_build
    texts: dict[str, list[str]] = {kind: [] for kind in ("descriptor", "bad_stuff", "power")}
    for phrase in character.notamber_phrases.all():
        texts[phrase.kind].append(phrase.text)
    return Sheet(
        stats={stat: getattr(build, stat) for stat in Stat},
        descriptors=tuple(texts[Phrase.Kind.DESCRIPTOR]),
        bad_stuff=next(iter(texts[Phrase.Kind.BAD_STUFF]), ""),
        powers=tuple(texts[Phrase.Kind.POWER]),
        tier=build.tier,
    )


def save(character: Character, sheet: Sheet) -> None:
    columns = {"tier": sheet.tier, **{stat.value: sheet.stat(stat) for stat in Stat}}
    character.notamber_build, _ = Build.objects.update_or_create(
        character=character, defaults=columns
    )
    texts = {
        Phrase.Kind.DESCRIPTOR: sheet.descriptors,
        Phrase.Kind.BAD_STUFF: (sheet.bad_stuff,) if sheet.bad_stuff else (),
        Phrase.Kind.POWER: sheet.powers,
    }
    Phrase.objects.filter(character=character).delete()
    Phrase.objects.bulk_create(
        Phrase(character=character, kind=kind, position=position, text=text)
        for kind, each in texts.items()
        for position, text in enumerate(each, 1)
    )
