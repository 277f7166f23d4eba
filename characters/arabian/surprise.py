"""A random starting sheet that is legal under a campaign's own lists."""

from itertools import count, cycle, islice, permutations
from random import Random

from characters.arabian.guide import ADVANTAGES
from characters.arabian.rules import build, gear
from characters.arabian.rules.house import Lists
from characters.arabian.rules.sheet import (
    MOST_OF_A_KIND,
    Advantage,
    AdvantageType,
    Function,
    Item,
    Scale,
    Sheet,
    Specialization,
    Vocation,
)


def surprise(old: Sheet, lists: Lists, rng: Random) -> Sheet:
    """Only their conditions stay."""
    ranks, vocation = _ranks(lists, rng), rng.choice(lists.vocations)
    held = [each for f in Function for each in _specializations(f, ranks[f], lists, rng)]
    own = _some(vocation.specializations, vocation.starts_with, rng)
    held += (Specialization(name, None) for name in own)
    return Sheet(
        functions=ranks,
        specializations=tuple(held),
        vocation=vocation.name,
        advantages=_advantages(vocation, rng),
        gear=_gear(Sheet(specializations=tuple(held)), vocation, lists, rng),
        conditions=old.conditions,
    )


def _some(names: tuple[str, ...], number: int, rng: Random) -> list[str]:
    return rng.sample(names, min(number, len(names)))


def _ranks(lists: Lists, rng: Random) -> dict[Function, int]:
    """Where the GM has shortened a list, ranks that it can fill are preferred."""

    def shortage(ranks: tuple[int, ...]) -> int:
        pairs = zip(Function, ranks, strict=True)
        return sum(max(rank - len(lists.specializations[f]), 0) for f, rank in pairs)

    ways = sorted({way for array in build.ARRAYS.values() for way in permutations(array)})
    least = min(map(shortage, ways))
    chosen = rng.choice([way for way in ways if shortage(way) == least])
    return dict(zip(Function, chosen, strict=True))


def _specializations(
    function: Function, rank: int, lists: Lists, rng: Random
) -> list[Specialization]:
    """What the list can't supply is invented, and so goes to the GM for approval."""
    names = _some(lists.specializations[function], rank, rng)
    invented = (name for n in count(1) if not lists.has(name := f"{function.label} knack {n}"))
    return [Specialization(n, function) for n in (*names, *islice(invented, rank - len(names)))]


def _advantages(vocation: Vocation, rng: Random) -> tuple[Advantage, ...]:
    scales = [Scale.MAJOR] * (1 + vocation.extra_major) + [Scale.MINOR] * (1 + vocation.extra_minor)
    names = {kind: rng.sample(texts, len(texts)) for kind, texts in ADVANTAGES.items()}
    kinds = cycle(rng.sample(list(AdvantageType), 2))  # in turn, so that no pair passes its cap
    pairs = zip(kinds, scales, strict=False)
    return tuple(Advantage(names[kind].pop(), kind, scale) for kind, scale in pairs)


def _gear(sheet: Sheet, vocation: Vocation, lists: Lists, rng: Random) -> tuple[Item, ...]:
    """As much as the points buy, starting with what they are trained to use."""
    wares = rng.sample(lists.gear, len(lists.gear))
    carried: tuple[Item, ...] = ()
    for item in sorted(wares, key=sheet.trained_with, reverse=True):
        if item.properties and not gear.budget((*carried, item), vocation).over:
            carried = gear.with_item(carried, item)
    return carried[:MOST_OF_A_KIND]
