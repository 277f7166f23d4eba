"""Pick Five, by Franklin W. Cain: who wins a contest. Pure, and there are no dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from characters.pickfive.rules import ADVANCED_SLOTS, LIST_LENGTH, Kind, Pick, Scale, Sheet

WEIGHTS = {1: 28, 2: 24, 3: 22, 4: 21, 5: 20}

# Who finished where, as indexes into the standings. Those who share a place are level.
Places = tuple[tuple[int, ...], ...]


class Step(StrEnum):
    """The comparisons, in the order they are made. The first difference decides."""

    SCALE = "scale"  # house rule
    COUNT = "count"
    BEST_SLOT = "best slot"
    WEIGHTS = "weights"  # our ruling; the strict tie-break leaves it out


@dataclass(frozen=True)
class Standing:
    """What one contestant brings to a contest."""

    name: str
    ground: tuple[Pick, ...]  # the Attributes, Powers or Holdings that they rely on
    slots: tuple[int, ...]  # where those stand on their list, best first
    scale: Scale = Scale.PEER

    @property
    def weight(self) -> int:
        return sum(WEIGHTS[slot] for slot in self.slots)

    @property
    def ground_words(self) -> str:
        return " + ".join(str(pick) for pick in self.ground)

    @property
    def slot_words(self) -> str:
        if self.slots:
            return listed(f"#{slot}" for slot in self.slots)
        on_attributes = any(pick.kind is Kind.ATTRIBUTE for pick in self.ground)
        return "unranked" if on_attributes else "doesn't have it"

    @property
    def working(self) -> str:
        """As secret as the sheet: no two sets of slots have the same weight."""
        scale = "" if self.scale is Scale.PEER else f" ({self.scale} scale)"
        if not self.slots:
            return f"{self.ground_words}: {self.slot_words}{scale}"
        if [pick.kind for pick in self.ground] == [Kind.POWER]:
            grade = "Advanced" if self.slots[0] in ADVANCED_SLOTS else "basic"
            return f"{self.ground_words} at {self.slot_words}, {grade}{scale}"
        terms = " + ".join(str(WEIGHTS[slot]) for slot in self.slots)
        total = f"{terms} = {self.weight}" if len(self.slots) > 1 else terms
        return f"{self.ground_words} at {self.slot_words}: {_picks(self)}, weight {total}{scale}"


@dataclass(frozen=True)
class Verdict:
    """What the sheets say, all else being equal. The GM has the last word."""

    standings: tuple[Standing, ...]
    places: Places
    step: Step | None  # what parted first place from second; None when the lead is shared

    @property
    def winner(self) -> int | None:
        return winner(self.places)

    @property
    def reason(self) -> str:
        """For the GM alone: the deciding step tells of both sheets."""
        if self.step is None:
            names = listed(self.standings[index].name for index in self.places[0])
            return f"{names} are evenly matched."
        first, second = (self.standings[place[0]] for place in self.places[:2])
        match self.step:
            case Step.SCALE:
                how = f"on scale (house rule): {first.scale} against {second.scale}"
            case Step.COUNT:
                how = f"on count: {_picks(first)} against {len(second.slots) or 'none'}"
            case Step.BEST_SLOT:
                how = f"on best slot: #{first.slots[0]} against #{second.slots[0]}"
            case Step.WEIGHTS:
                how = f"on a later slot (our ruling): weight {first.weight} against {second.weight}"
        return f"{first.name} beats {second.name} {how}."


def standing(name: str, sheet: Sheet, ground: Iterable[Pick]) -> Standing:
    """Pools the slots of everything that this contestant names."""
    named = {pick.key: pick for pick in ground}
    slots = (slot.number for slot in sheet.slots[:LIST_LENGTH] if slot.pick.key in named)
    return Standing(name, tuple(named.values()), tuple(slots), sheet.scale)


def rank(standings: Sequence[Standing], *, strict: bool = False) -> Places:
    """Everyone stands alone: allies' weights are never added."""
    merits = [tuple(_merits(each, strict).values()) for each in standings]
    order = sorted(range(len(standings)), key=merits.__getitem__, reverse=True)
    return tuple(tuple(level) for _, level in groupby(order, key=merits.__getitem__))


def judge(standings: Sequence[Standing], *, strict: bool = False) -> Verdict:
    if len(standings) < 2:
        raise ValueError("A contest takes two contestants or more.")
    places = rank(standings, strict=strict)
    step = None
    if winner(places) is not None:
        first, second = (_merits(standings[place[0]], strict) for place in places[:2])
        step = next(step for step in first if first[step] != second[step])
    return Verdict(tuple(standings), places, step)


def winner(places: Places) -> int | None:
    return places[0][0] if len(places[0]) == 1 else None


def ruled_for(places: Places, index: int) -> Places:
    """The GM gives the win to one contestant; the others keep their order."""
    others = (tuple(other for other in place if other != index) for place in places)
    return ((index,), *(place for place in others if place))


def stalemate(places: Places) -> Places:
    """The GM rules that nobody wins: a lone leader falls level with the runners-up."""
    if winner(places) is None:
        return places
    return (tuple(sorted(places[0] + places[1])), *places[2:])


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _merits(standing: Standing, strict: bool) -> dict[Step, int]:
    merits = {
        Step.SCALE: standing.scale.height,
        Step.COUNT: len(standing.slots),
        Step.BEST_SLOT: -min(standing.slots, default=0),
    }
    return merits if strict else merits | {Step.WEIGHTS: standing.weight}


def _picks(standing: Standing) -> str:
    return "1 pick" if len(standing.slots) == 1 else f"{len(standing.slots)} picks"
