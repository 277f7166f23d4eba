"""The NotAmber keys of a sheet file. Pure."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, field_validator

from characters.files.lenient import AnyCase, Lenient, Line, Whole, tidy, word
from characters.notamber import rules
from characters.notamber.rules import Sheet, Stat

Phrase = Annotated[Line, Field(max_length=rules.MAX_PHRASE)]
# Wider than the rules allow: a sheet that breaks them is still read, and told why.
Score = Annotated[Whole, Field(ge=-rules.MAX_STAT, le=rules.MAX_STAT)]

_SUITS = {
    Stat.FIRE: ("spades", "spade", "♤"),
    Stat.AIR: ("diamonds", "diamond", "♢"),
    Stat.WATER: ("hearts", "heart", "♡"),
    Stat.EARTH: ("clubs", "club", "♧"),
}
_SPELLINGS = {
    spelling: stat
    for stat, suits in _SUITS.items()
    for suit in (stat.suit, *suits)
    for spelling in (stat.value, suit, f"{stat}{suit}", f"{suit}{stat}")
}
# Phones add a variation selector to a suit, to draw it as an emoji.
_NOISE = str.maketrans("", "", " ()\ufe0e\ufe0f")


def stat_named(name: str) -> Stat:
    try:
        return _SPELLINGS[word(name).translate(_NOISE)]
    except KeyError:
        choices = ", ".join(stat.label for stat in Stat)
        raise ValueError(f"“{tidy(name)[:40]}” is not a stat; use {choices}") from None


class SheetFile(Lenient):
    stats: dict[Stat, Score] = {}
    descriptors: Annotated[list[Phrase], Field(max_length=rules.MAX_DESCRIPTORS)] = []
    bad_stuff: Phrase = ""
    powers: Annotated[list[Phrase], Field(max_length=rules.MAX_POWERS)] = []
    tier: Annotated[Whole, Field(ge=0, le=max(rules.TIERS))] | None = None
    fleshed_out: Annotated[bool, AnyCase] = True  # as in files from before there was this key

    @field_validator("stats", mode="before")
    @classmethod
    def _by_stat(cls, stats: Any) -> Any:
        if not isinstance(stats, Mapping):
            return stats
        found = {}
        for name, value in stats.items():
            stat = stat_named(str(name))
            if stat.value in found:
                raise ValueError(f"{stat.label} is given twice; keep one")
            found[stat.value] = value
        return {stat: value for stat, value in found.items() if value is not None}


def read(data: Mapping[str, Any]) -> Sheet:
    """Raises pydantic's ValidationError, which names the key at fault."""
    file = SheetFile.model_validate(data)
    return Sheet(
        stats=file.stats,
        descriptors=tuple(filter(None, file.descriptors)),
        bad_stuff=file.bad_stuff,
        powers=tuple(filter(None, file.powers)),
        tier=file.tier,
        partly_written=any(file.descriptors) and not file.fleshed_out,
    )


def write(sheet: Sheet) -> dict[str, Any]:
    data: dict[str, Any] = {} if sheet.tier is None else {"tier": sheet.tier}
    data["stats"] = {stat.value: value for stat, value in sheet.scores}
    data["descriptors"] = list(sheet.descriptors)
    if sheet.partly_written:
        data["fleshed_out"] = False
    if sheet.bad_stuff:
        data["bad_stuff"] = sheet.bad_stuff
    if sheet.powers:
        data["powers"] = list(sheet.powers)
    return data
