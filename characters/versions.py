"""A sheet's history: who changed what, and how to take its build back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import Max, Sum, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone

from characters import differences, systems
from characters.files import sheet_file
from characters.models import Character, SheetVersion
from characters.problems import Problem, breaches
from rpgtools import limits
from rpgtools.refusal import Refusal
from rpgtools.text import shorten

# Edits by one person with the same summary, this close together, make one version.
SAME_VERSION_WITHIN = timedelta(minutes=10)
RESTORED = "Restored the build"
# How release 0.1.0 labelled a restore, in a version with no `restored_from`.
RESTORED_IN_UTC = re.compile(r"Restored the version of (\d\d \w+, [\d:]{8}) UTC")


def record(character: Character, author_name: str, summary: str) -> None:
    last = character.versions.order_by("-pk").first()
    if new := _after(last, character, author_name, summary):
        new.save()


def record_all(characters: Sequence[Character], author_name: str, summary: str) -> None:
    theirs = SheetVersion.objects.filter(character__in=characters).values("character")
    latest = SheetVersion.objects.filter(pk__in=theirs.annotate(last=Max("pk")).values("last"))
    last = {version.character_id: version for version in latest}
    new = [_after(last.get(each.pk), each, author_name, summary) for each in characters]
    SheetVersion.objects.bulk_create(filter(None, new))


def _after(
    last: SheetVersion | None, character: Character, author_name: str, summary: str
) -> SheetVersion | None:
    """The version to add, unless the last one has taken the change."""
    data = _snapshot(character)
    summary = shorten(summary, limits.LINE)
    if last and {key: value for key, value in last.data.items() if key != "notes"} == data:
        return None
    if (
        last
        and (last.author_name, last.summary) == (author_name, summary)
        and timezone.now() - last.created < SAME_VERSION_WITHIN
    ):
        # The time moves with the data, since it says which renames the data has followed.
        last.data, last.created = data, timezone.now()
        last.save(update_fields=["data", "created"])
    elif last and _history_is_full(character):
        last.data, last.summary, last.created = data, "Later changes", timezone.now()
        last.save(update_fields=["data", "summary", "created"])
    else:
        return SheetVersion(
            character=character, author_name=author_name, summary=summary, data=data
        )
    return None


def _history_is_full(character: Character) -> bool:
    """Anyone may keep a sheet outside a campaign, so there its history must not grow for ever."""
    if character.campaign_id:
        return False
    stored = character.versions.aggregate(size=Sum(Length(Cast("data", TextField()))))
    return bool(stored["size"] > limits.HISTORY_ALONE)


def _snapshot(character: Character) -> dict[str, Any]:
    """The sheet, less the keys that change in play, which the log records."""
    passing = ("statuses", *systems.get(character.system).passing_keys)
    return {key: value for key, value in sheet_file.dump(character).items() if key not in passing}


@dataclass(frozen=True)
class Change:
    uid: str
    summary: str
    author_name: str
    created: datetime
    restored_from: datetime | None
    lines: list[str]


def changes(
    character: Character, newest_first: Sequence[SheetVersion], *, with_notes: bool
) -> Iterator[Change]:
    """What each of these versions changed. One that changed nothing for this reader is left out."""
    older = character.versions.filter(pk__lt=newest_first[-1].pk if newest_first else 0)
    earlier = [*newest_first[1:], older.order_by("pk").last()]
    for version, before in zip(newest_first, earlier, strict=False):
        # Only a version that has notes can say that they changed: later ones never hold any.
        notes = with_notes and "notes" in version.data
        data = before.data if before else {}
        lines = differences.between(character.system, data, version.data, with_notes=notes)
        if lines or not before:
            moment = _restored_from(version)
            summary = RESTORED if moment else version.summary
            yield Change(version.uid, summary, version.author_name, version.created, moment, lines)


def _restored_from(version: SheetVersion) -> datetime | None:
    if label := RESTORED_IN_UTC.fullmatch(version.summary):
        for year in (version.created.year, version.created.year - 1):
            with suppress(ValueError):
                moment = datetime.strptime(f"{year} {label[1]}", "%Y %d %B, %H:%M:%S")
                if moment.replace(tzinfo=UTC) <= version.created:
                    return moment.replace(tzinfo=UTC)
    return version.restored_from


@dataclass(frozen=True)
class Restore:
    """A character with an earlier name and build. Their notes and what play gave them stay."""

    name: str
    keys: Mapping[str, Any]
    changes: list[str]
    breaches: Sequence[Problem]


def plan_restore(character: Character, version: SheetVersion) -> Restore:
    system, (envelope, keys) = systems.get(character.system), sheet_file.split(version.data)
    try:
        keys = system.restored(character, keys, version.created)
        found = system.problems_with(character, keys)
    except ValueError:
        raise Refusal("That version can’t be read, so it can’t be restored.") from None
    # An earlier name of an NPC whom the players know by name may be one that they must not hear.
    known_npc = character.is_npc and (bool(character.acquainted) or not character.has_secret)
    name = character.name if known_npc else envelope.name or character.name
    now = {"name": character.name, **system.to_file(character)}
    lines = differences.between(character.system, now, {"name": name, **keys})
    return Restore(name, keys, lines, breaches(found))


def restore(character: Character, version: SheetVersion, author_name: str) -> bool:
    """Whether there was anything to restore. Call it within `changing`."""
    plan = plan_restore(character, version)
    if plan.changes:
        character.update(name=plan.name)
        systems.get(character.system).from_file(character, plan.keys)
        character.refresh_from_db()
        character.versions.create(
            author_name=author_name,
            summary=RESTORED,
            restored_from=version.created,
            data=_snapshot(character),
        )
    return bool(plan.changes)
