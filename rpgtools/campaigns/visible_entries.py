"""Entries as one seat may read them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, Concatenate, ParamSpec

from django.db.models import BigIntegerField, QuerySet, Subquery, Value
from django.template.loader import render_to_string

from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.entry_kinds import EntryKind, default_template, kinds
from rpgtools.campaigns.models import AudienceKind, Entry, Part, Reach, Scope, Seat
from rpgtools.campaigns.words import OF_A_POST, SHOWN, ShownPart, revised_words
from rpgtools.chances import a_chance
from rpgtools.prose.links import unlinked
from rpgtools.prose.parsing import weight

PAGE_WEIGHT = 200_000  # about five of the longest posts
BETWEEN_TAGS = re.compile(r">\n+<")
ENTRY_COLUMNS = (
    "uid", "kind", "created", "author_name", "audience", "reader_names", "voided",
    "session_id", "scene_id", "scope", "target_id", "author_id",
)  # fmt: skip
BLANK = dict.fromkeys(SHOWN + OF_A_POST, "") | {"dice": None, "badges": (), "chance": None}
PRIVACY: dict[str, str] = {Reach.GM: "GM only", Reach.SEAT: "Private"}


def _rows(player: Subquery | Value) -> Any:
    return Part.objects.order_by("-entry_id", "pk").values_list(
        *("entry_id", "data", "revised", "standing", "subject", "reach", "sealed", player),
        *("entry__target__kind", "entry__target__target_id"),
        *(f"entry__{column}" for column in ENTRY_COLUMNS),
    )


# Built once: working out these joins costs several times what running the query does.
ROWS = _rows(Value(None, BigIntegerField()))
Arguments = ParamSpec("Arguments")


def find_players_by(player: Subquery) -> None:
    """For the app that has the characters. `player` gives a part's key of that name."""
    global ROWS
    ROWS = _rows(player)


@dataclass(eq=False)
class Reading:
    """What the entries of one query share, so that a page looks a thing up once for them all."""

    seat: Seat
    found: dict[str, Any] = field(default_factory=dict)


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
    # In `text`, a [[link]] is its words alone. `typed` has it whole, for the `prose` filter.
    # `player` is None unless the subject is a player character: then their seat's id now, or 0.
    parts: list[ShownPart]
    reader_id: int | None = None
    author_id: int = 0
    reading: Reading | None = field(default=None, compare=False)
    root_id: int | None = None  # the target of its target, or else its target
    host_id: int | None = None  # the entry that it would sit on
    # Set by `followers.attach`:
    followers: tuple["VisibleEntry", ...] = ()
    host: "VisibleEntry | None" = None
    near: bool = False  # its host is just above

    @property
    def template(self) -> str:
        return default_template() if self.host else self.kind.template

    def is_own(self, part: ShownPart) -> bool:
        """Whether the part is about one of the reader's characters."""
        return bool(part["player"]) and part["player"] == self.reader_id

    @property
    def is_mine(self) -> bool:
        return any(map(self.is_own, self.parts))

    @property
    def players(self) -> set[int | None]:
        """The seats whose characters it is about, with what sits on it and what it sits on."""
        family = (self, *self.followers, *filter(None, [self.host]))
        return {part["player"] for entry in family for part in entry.parts}

    def read_by(self, reader_id: int | None) -> "VisibleEntry":
        """For another seat that may read the same, and whose "you" is someone else."""
        followers = tuple(each.read_by(reader_id) for each in self.followers)
        host = self.host and self.host.read_by(reader_id)
        return replace(self, reader_id=reader_id, followers=followers, host=host)

    @property
    def has_links(self) -> bool:
        """Whether it names pages or characters, which each player may know differently."""
        return self.kind.links or any(p["markdown"] and "[[" in p["typed"] for p in self.parts)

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
    def is_private(self) -> bool:
        """Whether it is for fewer than everyone in its scene. Its own log marks only these."""
        return bool(self.secrecy) and self.scope != Scope.SCENE

    @property
    def revealable(self) -> bool:
        return self.is_private or any(part["sealed"] for part in self.parts)

    @cached_property
    def stamp(self) -> str:
        return stamp(self.created)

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
        first = self.title or next(filter(None, (part["text"] for part in self.parts)), "")
        return " — ".join([first, *(p["verdict"] for p in self.parts if p["verdict"])])


def stamp(created: datetime) -> str:
    """An entry's `data-at`, by which scripts put entries in order."""
    return created.isoformat(timespec="microseconds")


def read_as_one(seat: Seat) -> None:
    """For a page that loads entries several times and changes nothing: they share a `Reading`."""
    seat.reading = Reading(seat)


def load(seat: Seat, entries: QuerySet[Entry] | Iterable[int]) -> list[VisibleEntry]:
    """Whichever of these entries the seat may read, newest first, in one query."""
    listed = not isinstance(entries, QuerySet)
    return list(_gather((_rows_of_listed if listed else _rows_of)(seat, entries), seat))


def loader(
    entries: Callable[Concatenate[Seat, Arguments], QuerySet[Entry]],
) -> Callable[Concatenate[Seat, Arguments], list[VisibleEntry]]:
    """As `compiled`, for a function that chooses the entries to `load`."""

    @compiled
    def rows(seat: Seat, /, *more: Arguments.args, **none: Arguments.kwargs) -> Any:
        return _rows_of(seat, entries(seat, *more, **none))

    return lambda seat, /, *more, **none: list(_gather(rows(seat, *more, **none), seat))


def _rows_of(seat: Seat, entries: Any) -> Any:
    chosen = entries.values("pk") if isinstance(entries, QuerySet) else entries
    return ROWS.visible_to(seat).filter(entry__in=chosen)


_rows_of_listed = compiled(_rows_of)


def page_of(entries: Iterable[VisibleEntry]) -> list[VisibleEntry]:
    """As many from the start as one page may draw, and at least one."""
    kept: list[VisibleEntry] = []
    total = 0
    for entry in entries:
        for part in entry.parts:
            total += (weight if part["markdown"] and not part["privacy"] else len)(part["typed"])
        if kept and total > PAGE_WEIGHT:
            break
        kept.append(entry)
    return kept


def render(entry: VisibleEntry, seat: Seat, campaign_uid: str, **how: bool) -> str:
    """The entry's HTML. Seats of one role can share it, unless it `has_links`."""
    context = {"entry": entry, "is_gm": seat.is_gm, "campaign_uid": campaign_uid, **how}
    # On fewer lines, since the stream puts a prefix on each. What people typed has no raw < or >.
    return BETWEEN_TAGS.sub("> <", render_to_string(entry.template, context).strip())


def _gather(rows: Iterable[tuple[Any, ...]], seat: Seat) -> Iterator[VisibleEntry]:
    reader_id = None if seat.is_gm else seat.pk
    reading = seat.reading or Reading(seat)
    for pk, group in groupby(rows, itemgetter(0)):
        found = list(group)
        target_kind, targets_target, *columns = found[0][8:]
        entry = dict(zip(ENTRY_COLUMNS, columns, strict=True))
        entry["kind"] = kinds.get(entry["kind"]) or EntryKind(entry["kind"], "Entry")
        entry["root_id"] = targets_target or entry["target_id"]
        if entry["kind"].sits_on_target:
            nested = target_kind in kinds and kinds[target_kind].sits_on_target
            entry["host_id"] = entry["root_id" if nested else "target_id"]
        parts = [_part(*row[1:7]) | {"player": row[7]} for row in found]
        yield VisibleEntry(pk=pk, parts=parts, reader_id=reader_id, reading=reading, **entry)


def _part(
    data: dict[str, Any], revised: Any, outcome: str, subject: str, reach: str, sealed: bool
) -> dict[str, Any]:
    words = revised_words(data, revised)
    part = {**BLANK, **words, "outcome": outcome, "subject": subject, "sealed": sealed}
    part["typed"] = part["text"]
    if part["markdown"]:
        part["text"] = unlinked(part["text"])
    part["set_aside"] = data.get("verdict", "") if revised and "verdict" in revised else ""
    part["privacy"] = PRIVACY.get(reach, "Blind" if sealed else "")
    chance = "" if part["chance"] is None else f"had {a_chance(part['chance'])}"
    notes = [part["working"], chance]
    if part["privacy"] and (part["working"] or part["dice"] or part["verdict"] or part["text"]):
        notes.insert(0, part["privacy"])
    part["footnote"] = " · ".join(filter(None, notes))
    return part
