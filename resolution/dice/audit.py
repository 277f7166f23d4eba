"""Recomputing the rolls that one seat may see, from the seeds that it may know."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from resolution.dice import derive
from resolution.dice.check import Finding, check, seed_holds
from resolution.models import Seed
from rpgtools.campaigns.models import Part, Seat

FOR_THE_GM = "only a GM can check it"
LOOKS = {Finding.HOLDS: "good", Finding.ALTERED: "bad"}


@dataclass(frozen=True)
class SeenSeed:
    hash: str
    value: str  # empty until it is disclosed, and for one that stayed behind in an export
    for_gm: bool
    started: datetime
    ended: datetime | None

    @property
    def holds(self) -> bool:
        return seed_holds(self.value, self.hash)


@dataclass(frozen=True)
class Checked:
    """One throw, with all that it takes to work it out again."""

    throw: Mapping[str, Any]
    who: str
    finding: str
    seed: SeenSeed | None

    @property
    def look(self) -> str:
        return next((look for finding, look in LOOKS.items() if finding == self.finding), "plain")

    @property
    def message(self) -> str:
        get = self.throw.get
        return derive.message(
            get("sides", 0),
            get("count", 0),
            get("explode", False),
            get("side", ""),
            get("nonce", ""),
        )


class Auditor:
    def __init__(self, seat: Seat, *, only: list[dict[str, Any]] | None = None) -> None:
        """Given `only` some parts, it loads just the seeds that their dice name."""
        rows = Seed.objects.filter(campaign=seat.campaign_id).order_by("-ended", "for_gm")
        if only is not None:
            rows = rows.filter(hash__in=[_seed_of(part["dice"]) for part in only])
        self.seat = seat
        self.seeds = {
            row.hash: SeenSeed(
                row.hash, row.value if row.ended else "", row.for_gm, row.started, row.ended
            )
            for row in rows
            if seat.is_gm or not row.for_gm
        }
        self._values = {row.hash: "" for row in rows} | {h: s.value for h, s in self.seeds.items()}

    def rolls(self) -> QuerySet[Part]:
        return Part.objects.visible_to(self.seat).filter(rolled=True)

    def finding(self, throw: Any) -> str:
        found = check(throw, self._values)
        return FOR_THE_GM if found == Finding.NOT_YET and throw["seed"] not in self.seeds else found

    def checked(self, parts: list[dict[str, Any]]) -> list[Checked]:
        """The throws among one entry's parts."""
        return [
            Checked(throw, part["who"], self.finding(throw), self.seeds.get(_seed_of(throw)))
            for part in parts
            if (throw := part["dice"])
        ]

    def before_the_latest(self, count: int) -> tuple[int, datetime] | None:
        """The id and time of the last entry that has dice and so many rolls after it."""
        rolls = self.rolls().order_by("-entry_id").values_list("entry_id", "entry__created")
        return next(iter(rolls[count : count + 1]), None)

    def findings(self, after: int = 0) -> tuple[dict[str, Counter[str]], list[int]]:
        """The findings by the hash that each throw names, and the entries with an altered one."""
        rolls = self.rolls().filter(entry__gt=after).values_list("entry_id", "data")
        findings: dict[str, Counter[str]] = defaultdict(Counter)
        altered = set()
        for entry, data in rolls.iterator(2000):
            found = self.finding(data.get("dice"))
            findings[_seed_of(data.get("dice"))][found] += 1
            if found == Finding.ALTERED:
                altered.add(entry)
        return findings, sorted(altered, reverse=True)


def _seed_of(throw: Any) -> str:
    return str(throw.get("seed", "")) if isinstance(throw, Mapping) else ""
