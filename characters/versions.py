"""A sheet's history: who changed what."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone

from characters import systems
from characters.files import sheet_file
from characters.models import Character, SheetVersion
from rpgtools import limits
from rpgtools.text import shorten

# Edits by one person with the same summary, this close together, make one version.
SAME_VERSION_WITHIN = timedelta(minutes=10)


def record(character: Character, author_name: str, summary: str) -> None:
    passing = _passing(character)
    data = {key: value for key, value in sheet_file.dump(character).items() if key not in passing}
    summary = shorten(summary, limits.LINE)
    last = character.versions.order_by("-pk").first()
    if last and last.data == data:
        return
    if (
        last
        and (last.author_name, last.summary) == (author_name, summary)
        and timezone.now() - last.created < SAME_VERSION_WITHIN
    ):
        last.data = data
        last.save(update_fields=["data"])
    elif last and _history_is_full(character):
        last.data, last.summary, last.created = data, "Later changes", timezone.now()
        last.save(update_fields=["data", "summary", "created"])
    else:
        character.versions.create(author_name=author_name, summary=summary, data=data)


def _history_is_full(character: Character) -> bool:
    """Anyone may keep a sheet outside a campaign, so there its history must not grow for ever."""
    if character.campaign_id:
        return False
    stored = character.versions.aggregate(size=Sum(Length(Cast("data", TextField()))))
    return bool(stored["size"] > limits.HISTORY_ALONE)


def restore(character: Character, version: SheetVersion) -> None:
    now = sheet_file.dump(character)
    sheet_file.fill(character, version.data | {key: now.get(key) for key in _passing(character)})


def _passing(character: Character) -> tuple[str, ...]:
    """The keys that versions leave out, because they change in play and the log records that."""
    return ("statuses", *systems.get(character.system).passing_keys)


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    old, new = dict(_facts(before)), dict(_facts(after))
    lines = []
    for place in {**old, **new}:
        if place not in old:
            lines.append(f"{place}: {new[place]}")
        elif place not in new:
            lines.append(f"{place}: {old[place]} removed")
        elif old[place] != new[place]:
            lines.append(f"{place}: {old[place]} → {new[place]}")
    return [line[0].upper() + line[1:] for line in lines]


def _facts(value: Any, place: str = "") -> Iterator[tuple[str, str]]:
    """A sheet file as pairs such as ("stats › fire", "7")."""
    if isinstance(value, Mapping):
        for key, inner in value.items():
            if place:
                yield from _facts(inner, f"{place} › {key}")
            elif key not in ("format", "version", "system"):
                yield from _facts(inner, key.replace("_", " "))
    elif isinstance(value, list):
        for number, inner in enumerate(value, 1):
            yield from _facts(inner, f"{place} #{number}")
    elif isinstance(value, bool):
        yield place, "yes" if value else "no"
    elif value not in (None, ""):
        yield place, shorten(str(value), 120)
