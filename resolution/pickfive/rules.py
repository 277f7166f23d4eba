"""Pick Five, by Franklin W. Cain: who wins a contest. Pure, and there are no dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from characters.pickfive.rules import Pick, Rating, Scale, Sheet
from rpgtools.text import listed

# Who finished where, as indexes into the standings. Those who share a place are level.
Places = tuple[tuple[int, ...], ...]


class Step(StrEnum):
    """The comparisons, in the order they are made. The first difference decides."""

    HAVING = "having"  # house rule, for Powers and Holdings
    SCALE = "scale"  # house rule
    COUNT = "count"
    BEST_SLOT = "best slot"
    WEIGHTS = "weights"  # our ruling; the strict tie-break leaves it out


@dataclass(frozen=True)
class Standing:
    """What one contestant brings to a contest."""

    name: str
    rating: Rating
    scale: Scale = Scale.PEER

    @property
    def working(self) -> str:
        return self.rating.working + ("" if self.scale is Scale.PEER else f" ({self.scale} scale)")


@dataclass(frozen=True)
class Verdict:
    """What the sheets say, all else being equal. The GM has the last word."""

    standings: tuple[Standing, ...]
    places: Places
    step: Step | None  # what parted first place from second; None when the lead is shared

    @property
    def winner(self) -> int | None:
        return self.places[0][0] if len(self.places[0]) == 1 else None

    @property
    def reason(self) -> str:
        """For the GM alone: the deciding step tells of both sheets."""
        if self.step is None:
            names = listed(self.standings[index].name for index in self.places[0])
            return f"{names} are evenly matched."
        first, second = (self.standings[place[0]] for place in self.places[:2])
        ahead, behind = first.rating, second.rating
        match self.step:
            case Step.HAVING:
                return f"{first.name} beats {second.name}, who doesn't have it."
            case Step.SCALE:
                how = f"on scale (house rule): {first.scale} against {second.scale}"
            case Step.COUNT:
                how = f"on count: {ahead.count_words} against {len(behind.slots) or 'none'}"
            case Step.BEST_SLOT:
                how = f"on best slot: #{ahead.slots[0]} against #{behind.slots[0]}"
            case Step.WEIGHTS:
                how = f"on a later slot (our ruling): weight {ahead.weight} against {behind.weight}"
        return f"{first.name} beats {second.name} {how}."


def standing(name: str, sheet: Sheet, ground: Iterable[Pick]) -> Standing:
    return Standing(name, sheet.rating(ground), sheet.scale)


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
    if len(places[0]) == 1:
        first, second = (_merits(standings[place[0]], strict) for place in places[:2])
        step = next(step for step in first if first[step] != second[step])
    return Verdict(tuple(standings), places, step)


def champions(
    standings: Sequence[Standing], teams: Sequence[Sequence[int]], *, strict: bool = False
) -> list[Standing]:
    """House rule: a side's best member stands for it. Each team is indexes into the standings."""
    sides = ([standings[index] for index in team] for team in teams)
    return [side[rank(side, strict=strict)[0][0]] for side in sides]


def without_scale(each: Standing) -> Standing:
    """As the author has it: scale is our own addition."""
    return replace(each, scale=Scale.PEER)


def what_scale_changes(
    standings: Sequence[Standing], *, strict: bool = False, teams: Sequence[Sequence[int]] = ()
) -> str:
    """For the GM: how the author's method alone would have it, if that is any different."""
    teams = teams or [[index] for index in range(len(standings))]
    places = rank(champions(standings, teams, strict=strict), strict=strict)
    unscaled = champions(list(map(without_scale, standings)), teams, strict=strict)
    authors = judge(unscaled, strict=strict)
    if authors.places == places:
        return ""
    if authors.places[0] == places[0]:
        levels = (listed(authors.standings[i].name for i in place) for place in authors.places)
        return f"Scale changes the order. By the author’s method it is {', then '.join(levels)}."
    does = "breaks a tie in" if authors.winner is None else "reverses"
    return f"Scale {does} the author’s method, by which {authors.reason}"


def _merits(standing: Standing, strict: bool) -> dict[Step, int]:
    has_it = not standing.rating.lacking
    merits = {
        Step.HAVING: int(has_it),
        Step.SCALE: standing.scale.height if has_it else 0,
        Step.COUNT: len(standing.rating.slots),
        Step.BEST_SLOT: -min(standing.rating.slots, default=0),
    }
    return merits if strict else merits | {Step.WEIGHTS: standing.rating.weight}
