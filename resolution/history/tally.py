"""Counting a seat's dice and outcomes, in one pass over the parts that it may read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Q

from resolution.contests.rulings import RULING
from resolution.dice.fudge import is_fudge
from resolution.history.names import Known, by_subject
from resolution.history.searching import Search
from rpgtools.campaigns.models import Outcome

GOOD = (Outcome.SUCCESS, Outcome.WIN)
Results = list[tuple[str, str]]  # each side's subject and outcome, in order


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


class Tally:
    def __init__(self, search: Search, characters: Iterable[Known]) -> None:
        self.faces: dict[int, Faces] = defaultdict(Faces)  # by the die's sides
        # The key None collects characters who were hidden, or whose name this seat can't match.
        self.records: dict[Known | None, Record] = defaultdict(Record)
        self._known = by_subject(characters)
        self._results: dict[int, Results] = {}

        counted = Q(rolled=True) | ~Q(outcome="") | Q(data__has_key="chance") & ~Q(subject="")
        rows = (
            search.bounded(search.parts())
            .filter(counted)
            .order_by("entry_id", "pk")
            .values_list(
                *("entry_id", "entry__kind", "entry__target_id", "entry__voided"),
                *("subject", "outcome", "data"),
            )
        )
        entries = groupby(rows.iterator(2000), itemgetter(0, 1, 2, 3))
        for (pk, kind, target, voided), parts in entries:
            self._entry(pk, kind, target, voided, [part[4:] for part in parts])
        sides = Counter(side for results in self._results.values() for side in results)
        for (subject, outcome), count in sides.items():
            self._record(subject).outcomes[outcome] += count

    def _entry(self, pk: int, kind: str, target: int, voided: bool, parts: list[Any]) -> None:
        rolled, chances = set(), {}
        for subject, _, data in parts:
            if "dice" in data and self._throw(subject, data["dice"], voided=voided):
                rolled.add(subject)
            if "chance" in data and subject:
                chances[subject] = data["chance"]
        results = [(subject, outcome) for subject, outcome, _ in parts if outcome]
        if voided or not results:
            return
        if kind != RULING.key:
            self._results[pk] = results
        elif target in self._results:
            # Pair the sides by position, since every hidden character has the same empty id.
            pairs = zip(self._results[target], results, strict=False)
            self._results[target] = [(subject, ruled) for (subject, _), (_, ruled) in pairs]
        for subject, outcome in results:
            if subject in rolled and subject in chances:
                record, chance = self._record(subject), chances[subject]
                record.tries += 1
                record.made += outcome in GOOD
                record.expected += chance
                record.variance += chance * (1 - chance)

    def _throw(self, subject: str, throw: Mapping[str, Any], *, voided: bool) -> bool:
        """Count a throw's faces. Returns whether the app rolled them and the entry is not void."""
        faces, seen = throw.get("faces", ()), self.faces[throw["sides"]]
        counts = seen.voided if voided else seen.rolled if throw.get("seed") else seen.typed
        for face in faces:
            counts[face] += 1
        if counts is seen.rolled and is_fudge(throw["sides"]):
            self._record(subject).twists[len(faces), sum(faces) - 2 * len(faces)] += 1
        return counts is seen.rolled

    def _record(self, subject: str) -> Record:
        return self.records[self._known.get(subject)]
