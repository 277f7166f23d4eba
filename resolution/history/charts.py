"""A tally as charts and tables. Lengths are percentages, so text keeps its size on any screen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from resolution.dice.fudge import FUDGE, is_fudge
from resolution.history import chance
from resolution.history.names import Known
from resolution.history.tally import Faces, Record, Tally
from rpgtools.campaigns.models import Outcome
from rpgtools.text import by_name, signed

FLOOR, TALLEST = 86, 74  # of a bar chart's height: where bars stand, and how far they may rise
FUDGE_VARIANCE = 2 / 3
SAID: dict[str, str] = {
    Outcome.WIN: "won",
    Outcome.SUCCESS: "succeeded",
    Outcome.TIE: "tied",
    Outcome.LOSS: "lost",
    Outcome.FAILURE: "failed",
}
Named = list[tuple[str, Record]]


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    expected: float
    left: float
    width: float
    scale: float

    @property
    def box(self) -> dict[str, str]:
        height, mark = self.count * self.scale, FLOOR - self.expected * self.scale
        places = {
            "x": self.left + self.width * 0.2,
            "width": self.width * 0.6,
            "y": FLOOR - height,
            "height": height,
            "middle": self.left + self.width / 2,
            "mark": mark,
            "mark_from": self.left + self.width * 0.08,
            "mark_to": self.left + self.width * 0.92,
        }
        return {name: f"{value:.2f}%" for name, value in places.items()}


@dataclass(frozen=True)
class BarChart:
    title: str
    bars: list[Bar]
    reading: str
    apart: Sequence[tuple[int, int]] = ()  # for each bar: the typed-in and voided counts

    @property
    def total(self) -> int:
        return sum(bar.count for bar in self.bars)

    @property
    def judged(self) -> bool:
        return bool(self.reading) and not self.reading.startswith(chance.TOO_FEW)

    @property
    def typed(self) -> int:
        return sum(typed for typed, _ in self.apart)

    @property
    def voided(self) -> int:
        return sum(voided for _, voided in self.apart)

    @property
    def rows(self) -> list[tuple[Bar, tuple[int, ...]]]:
        if self.typed or self.voided:
            return list(zip(self.bars, self.apart, strict=True))
        return [(bar, ()) for bar in self.bars]


@dataclass(frozen=True)
class Luck:
    """How far a character's total is from the expected, on an axis with that in the middle."""

    name: str
    rolls: int
    got: int
    expected: float
    variance: float
    axis_limit: float = 1  # the value at either end of the axis

    @property
    def surplus(self) -> float:
        return self.got - self.expected

    @property
    def difference(self) -> str:
        return signed(round(self.surplus, 1))

    @property
    def reading(self) -> str:
        return chance.luck(self.rolls, self.surplus, self.variance)

    @property
    def judged(self) -> bool:
        return self.reading != chance.TOO_FEW

    @property
    def box(self) -> dict[str, str]:
        band = 46 * chance.margin(self.variance) / self.axis_limit
        places = {
            "dot": 50 + 46 * self.surplus / self.axis_limit,
            "x": 50 - band,
            "width": 2 * band,
        }
        return {name: f"{value:.2f}%" for name, value in places.items()}


@dataclass(frozen=True)
class OutcomeBar:
    name: str
    outcomes: Counter[str]
    most: int  # the count of the longest row, which sets the scale

    @property
    def summary(self) -> str:
        counts = ((self.outcomes[outcome], said) for outcome, said in SAID.items())
        return " · ".join(f"{count} {said}" for count, said in counts if count)

    @property
    def pieces(self) -> Iterator[tuple[str, int, str, str]]:
        """Each segment of the bar: its CSS class, count, start and length."""
        count, start = self.outcomes, 0.0
        good = count[Outcome.WIN] + count[Outcome.SUCCESS]
        bad = count[Outcome.LOSS] + count[Outcome.FAILURE]
        for look, number in (("good", good), ("even", count[Outcome.TIE]), ("bad", bad)):
            length = 100 * number / self.most
            yield look, number, f"{start:.2f}%", f"{length:.2f}%"
            start += length


def named(records: Mapping[Known | None, Record]) -> Named:
    known = sorted(filter(None, records), key=lambda k: (k.is_npc, by_name(k.name)))
    rows = [(each.name, records[each]) for each in known]
    if None in records:
        rows.append(("Others", records[None]))
    return rows


def faces(tally: Tally) -> list[BarChart]:
    return [_faces(sides, seen) for sides, seen in sorted(tally.faces.items())]


def _faces(sides: int, seen: Faces) -> BarChart:
    numbers, fudge = range(1, sides + 1), is_fudge(sides)
    counts, expected = [seen.rolled[n] for n in numbers], [seen.rolled.total() / sides] * sides
    return BarChart(
        "Fudge dice" if fudge else f"{sides}-sided dice",
        _bars([FUDGE[n] if fudge else str(n) for n in numbers], counts, expected),
        chance.fit(counts, expected, "dice") if any(counts) else "",
        [(seen.typed[n], seen.voided[n]) for n in numbers],
    )


def twists(records: Named) -> BarChart | None:
    counts: Counter[int] = Counter()
    expected: dict[int, float] = defaultdict(float)
    for (dice, total), times in sum((r.twists for _, r in records), Counter()).items():
        counts[total] += times
        for possible, odds in chance.fudge_odds(dice).items():
            expected[possible] += times * odds
    if not counts:
        return None
    totals = sorted(expected)
    seen, due = [counts[total] for total in totals], [expected[total] for total in totals]
    bars = _bars([signed(total) for total in totals], seen, due)
    return BarChart("Twists", bars, chance.fit(seen, due, "twists"))


def luck(records: Named) -> list[Luck]:
    return _on_one_axis([(n, r.tries, r.made, r.expected, r.variance) for n, r in records])


def twist_luck(records: Named) -> list[Luck]:
    rows = []
    for name, record in records:
        dice = sum(dice * times for (dice, _), times in record.twists.items())
        total = sum(total * times for (_, total), times in record.twists.items())
        rows.append((name, record.twists.total(), total, 0.0, dice * FUDGE_VARIANCE))
    return _on_one_axis(rows)


def outcome_bars(records: Named) -> list[OutcomeBar]:
    most = max((record.outcomes.total() for _, record in records), default=0)
    return [OutcomeBar(name, record.outcomes, most) for name, record in records if record.outcomes]


def _on_one_axis(rows: list[tuple[str, int, int, float, float]]) -> list[Luck]:
    spans = [max(abs(got - due), chance.margin(variance)) for _, _, got, due, variance in rows]
    return [Luck(*row, axis_limit=max(1, *spans)) for row in rows if row[1]]


def _bars(labels: Sequence[str], counts: Sequence[int], expected: Sequence[float]) -> list[Bar]:
    width, scale = 100 / len(labels), TALLEST / max(1, *counts, *expected)
    return [
        Bar(*values, left=index * width, width=width, scale=scale)
        for index, values in enumerate(zip(labels, counts, expected, strict=True))
    ]
