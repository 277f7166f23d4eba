"""Entries as one seat may read them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string

from rpgtools.campaigns.entry_kinds import EntryKind, kinds
from rpgtools.campaigns.models import AudienceKind, Entry, Part, Reach, Scope, Seat
from rpgtools.campaigns.words import SHOWN, revised_words
from rpgtools.chances import a_chance

BETWEEN_TAGS = re.compile(r">\n+<")
ENTRY_COLUMNS = (
    "uid", "kind", "created", "author_name", "audience", "reader_names", "voided",
    "session_id", "scene_id", "scope", "target_id",
)  # fmt: skip
# Built once: working out these joins costs several times what running the query does.
ROWS: Any = Part.objects.order_by("-entry_id", "pk").values_list(
    *("entry_id", "data", "revised", "standing", "subject", "reach", "sealed"),
    *(f"entry__{column}" for column in ENTRY_COLUMNS),
)
BLANK = dict.fromkeys(SHOWN, "") | {"dice": None, "badges": (), "chance": None}
PRIVACY: dict[str, str] = {Reach.GM: "GM only", Reach.SEAT: "Private"}


@dataclass(frozen=True)
class VisibleEntry:
    """An entry with just the parts that its reader may see."""

    pk: int
    uid: str
    kind: EntryKind
    created: datetime
    author_name: str
    audience: str
    reader_names: str
    voided: bool
    session_id: int
    scene_id: int | None
    scope: str
    target_id: int | None
    # The shown fields of `Words` as they stand, with outcome, subject, privacy, and `set_aside`:
    # the verdict that was logged, if a ruling has replaced it.
    parts: list[dict[str, Any]]

    @property
    def side_scene_id(self) -> int | None:
        return None if self.scope == Scope.TABLE else self.scene_id

    @cached_property
    def secrecy(self) -> str:
        if self.scope == Scope.SCENE:  # its readers may since have grown
            return "" if self.audience == AudienceKind.TABLE else "Side scene"
        if self.audience == AudienceKind.CHOSEN:
            return f"Private: {self.reader_names} + GM"
        return "GM only" if self.audience == AudienceKind.GM else ""

    @property
    def revealable(self) -> bool:
        narrow = bool(self.secrecy) and self.scope != Scope.SCENE
        return narrow or any(part["sealed"] for part in self.parts)

    @cached_property
    def stamp(self) -> str:
        return self.created.isoformat(timespec="microseconds")

    @property
    def clock(self) -> str:
        """The time in UTC, which the page's script replaces with the reader's local time."""
        return f"{self.created:%H:%M} UTC"

    @property
    def shown_parts(self) -> list[dict[str, Any]]:
        """The parts with something to show. Some hold only an outcome, for searches."""
        shown = ("title", "who", "dice", "verdict", "badges", "text", "footnote")
        return [part for part in self.parts if any(part[name] for name in shown)]

    @property
    def title(self) -> str:
        return str(self.parts[0]["title"])

    @property
    def gist(self) -> str:
        """The entry in a line."""
        first = self.title or self.parts[0]["text"]
        return " — ".join([first, *(p["verdict"] for p in self.parts if p["verdict"])])


def load(seat: Seat, entries: QuerySet[Entry] | Iterable[int]) -> list[VisibleEntry]:
    """Whichever of these entries the seat may read, newest first, in one query."""
    chosen = entries.values("pk") if isinstance(entries, QuerySet) else list(entries)
    return list(_gather(ROWS.visible_to(seat).filter(entry__in=chosen)))


def latest(seat: Seat, count: int) -> list[VisibleEntry]:
    return load(seat, Entry.objects.in_view(seat).order_by("-pk")[:count])


def render(entry: VisibleEntry, seat: Seat, campaign_uid: str) -> str:
    """The entry's HTML. It depends only on the parts and the seat's role, so seats can share it."""
    context = {"entry": entry, "is_gm": seat.is_gm, "campaign_uid": campaign_uid}
    # On fewer lines, since the stream puts a prefix on each. What people typed has no raw < or >.
    return BETWEEN_TAGS.sub("> <", render_to_string(entry.kind.template, context).strip())


def _gather(rows: Iterable[tuple[Any, ...]]) -> Iterator[VisibleEntry]:
    for pk, group in groupby(rows, itemgetter(0)):
        found = list(group)
        entry = dict(zip(ENTRY_COLUMNS, found[0][7:], strict=True))
        entry["kind"] = kinds.get(entry["kind"]) or EntryKind(entry["kind"], "Entry")
        yield VisibleEntry(pk=pk, parts=[_part(*row[1:7]) for row in found], **entry)


def _part(
    data: dict[str, Any], revised: Any, outcome: str, subject: str, reach: str, sealed: bool
) -> dict[str, Any]:
    words = revised_words(data, revised)
    part = {**BLANK, **words, "outcome": outcome, "subject": subject, "sealed": sealed}
    part["set_aside"] = data.get("verdict", "") if revised and "verdict" in revised else ""
    part["privacy"] = PRIVACY.get(reach, "Blind" if sealed else "")
    chance = "" if part["chance"] is None else f"had {a_chance(part['chance'])}"
    notes = [part["working"], chance]
    if part["privacy"] and (part["working"] or part["dice"] or part["verdict"] or part["text"]):
        notes.insert(0, part["privacy"])
    part["footnote"] = " · ".join(filter(None, notes))
    return part
