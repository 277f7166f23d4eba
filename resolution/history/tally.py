"""Counting a seat's dice and outcomes, in one pass over the parts that it may read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, Self

from django.db.models import Q

from resolution.dice.fudge import is_fudge
from resolution.history.names import Known, by_subject
from resolution.history.searching import Search
from resolution.posts.kinds import ROLL
from rpgtools.campaigns.models import Outcome

GOOD = (Outcome.SUCCESS, Outcome.WIN)


@dataclass
class Faces:
    """How often each face of one kind of die came up."""

    rolled: Counter[int] = field(default_factory=Counter)
    typed: Counter[int] = field(default_factory=Counter)
    voided: Counter[int] = field(default_factory=Counter)


@dataclass
class Record:
    """One character's outcomes, twists and luck."""

    outcomes: Counter[str] = field(default_factory=Counter)
    twists: Counter[tuple[int, int]] = field(default_factory=Counter)  # by dice and their total
    # Rolls whose chance is known, as the dice decided them.
    tries: int = 0
    made: int = 0
    expected: float = 0
    variance: float = 0

    def __add__(self, other: "Record") -> "Record":
        return Record(*(mine + getattr(other, name) for name, mine in vars(self).items()))


class Tally:
    def __init__(self) -> None:
        self.faces: dict[int, Faces] = defaultdict(Faces)  # by the die's sides
        self._records: dict[str, Record] = defaultdict(Record)  # by subject

    def records(self, characters: Iterable[Known]) -> dict[Known | None, Record]:
        """The key None collects characters who were hidden when they rolled."""
        known = by_subject(characters)
        records: dict[Known | None, Record] = defaultdict(Record)
        for subject, record in self._records.items():
            records[known.get(subject)] += record
        return records

    def add(self, search: Search) -> Self:
        counted = Q(rolled=True) | ~Q(standing="") | Q(data__has_key="chance") & ~Q(subject="")
        rows = (
            search.bounded(search.parts())
            .filter(counted)
            .exclude(entry__kind=ROLL.key)
            .order_by("entry_id", "pk")
            .values_list("entry_id", "entry__voided", "subject", "outcome", "standing", "data")
        )
        for (_, voided), parts in groupby(rows.iterator(2000), itemgetter(0, 1)):
            self._entry([part[2:] for part in parts], voided=voided)
        return self

    def _entry(self, parts: list[Any], *, voided: bool) -> None:
        rolled, chances = set(), {}
        for subject, _, _, data in parts:
            if "dice" in data and self._throw(subject, data["dice"], voided=voided):
                rolled.add(subject)
            if "chance" in data and subject:
                chances[subject] = data["chance"]
        for subject, by_the_dice, standing, _ in parts:
            if not standing:
                continue
            record = self._records[subject]
            record.outcomes[standing] += 1
            if subject in rolled and subject in chances:
                chance = chances[subject]
                record.tries += 1
                record.made += by_the_dice in GOOD
                record.expected += chance
                record.variance += chance * (1 - chance)

    def _throw(self, subject: str, throw: Mapping[str, Any], *, voided: bool) -> bool:
        """Count a throw's faces. Returns whether the app rolled them and the entry is not void."""
        faces, seen = throw.get("faces", ()), self.faces[throw["sides"]]
        counts = seen.voided if voided else seen.rolled if throw.get("seed") else seen.typed
        for face in faces:
            counts[face] += 1
        if counts is seen.rolled and is_fudge(throw["sides"]):
            self._records[subject].twists[len(faces), sum(faces) - 2 * len(faces)] += 1
        return counts is seen.rolled
