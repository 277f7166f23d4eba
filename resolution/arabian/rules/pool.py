"""The itemised pool. The preview, the odds and the roll all come from `build`."""

from collections.abc import Iterator
from dataclasses import dataclass

from characters.arabian.rules.conditions import penalties
from characters.arabian.rules.house import Settings
from characters.arabian.rules.sheet import AdvantageType, Function, Labelled, Sheet, named
from rpgtools.text import counted, isolated, with_minus

from .dice import Hand, RuleError, limit

LARGEST_CIRCUMSTANCE = 20


class Source(Labelled):
    FUNCTION = "function"
    SPECIALIZATION = "specialization"
    VOCATION = "vocation"
    GEAR = "gear"
    ADVANTAGE = "advantage"
    CIRCUMSTANCE = "circumstance"
    CONDITION = "condition"


@dataclass(frozen=True)
class Term:
    label: str
    dice: int
    source: Source


@dataclass(frozen=True)
class Use:
    """An item in hand, and those of its properties that bear on the roll."""

    item: str
    properties: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choice:
    """What the roller brings to bear, by name."""

    function: Function
    specializations: tuple[str, ...] = ()
    gear: tuple[Use, ...] = ()
    advantages: tuple[str, ...] = ()
    circumstance: int = 0
    at_job: bool = True  # which of a quick NPC's two pools


@dataclass(frozen=True)
class Pool:
    terms: tuple[Term, ...]

    @property
    def total(self) -> int:
        return sum(term.dice for term in self.terms)

    @property
    def hand(self) -> Hand:
        """Ruling: the limits come last, after the penalties."""
        return limit(self.total)

    @property
    def sum(self) -> str:
        """For instance "Fight 3 + Knives 1 − Bruised 2"."""
        signed = (
            f"{'−' if t.dice < 0 else '+'} {isolated(t.label)} {abs(t.dice)}" for t in self.terms
        )
        return " ".join(signed).removeprefix("+ ")

    @property
    def working(self) -> str:
        if self.total == self.hand.dice:
            return f"{self.sum} = {self.hand}"
        total = with_minus(self.total)
        lost = "; the odd die is lost" if self.hand.odd_die_lost else ""
        return f"{self.sum} = {total}, so {self.hand}{lost}"


def build(sheet: Sheet, choice: Choice, settings: Settings, *, penalised: bool = True) -> Pool:
    terms = [
        _function(sheet, choice),
        *_specializations(sheet, choice),
        *_gear(sheet, choice, settings.items_per_roll),
        *_advantages(sheet, choice),
    ]
    if choice.circumstance:
        terms.append(Term("Circumstance", choice.circumstance, Source.CIRCUMSTANCE))
    if penalised:
        terms += [
            Term(penalty.condition.label, -penalty.dice, Source.CONDITION)
            for penalty in penalties(sheet.conditions, choice.function, settings.tier)
        ]
    return Pool(tuple(terms))


def spent(sheet: Sheet, choice: Choice) -> tuple[str, ...]:
    """The Active Advantages that this roll uses up for the scene."""
    chosen = filter(None, map(sheet.advantage, choice.advantages))
    return tuple(dict.fromkeys(a.name for a in chosen if a.type is AdvantageType.ACTIVE))


def _function(sheet: Sheet, choice: Choice) -> Term:
    label = choice.function.label
    if sheet.pools is None:
        return Term(label, sheet.rank(choice.function), Source.FUNCTION)
    if choice.at_job:
        return Term(f"{label} (at their job)", sheet.pools.job, Source.FUNCTION)
    return Term(f"{label} (otherwise)", sheet.pools.otherwise, Source.FUNCTION)


def _specializations(sheet: Sheet, choice: Choice) -> Iterator[Term]:
    chosen = []
    for name in choice.specializations:
        if (found := sheet.specialization(name)) is None:
            raise RuleError(f"The sheet has no Specialization called {name}.", "specializations")
        if found.function is not None and found.function is not choice.function:
            raise RuleError(
                f"{found.name} belongs to {found.function.label}, "
                f"so it adds nothing to {choice.function.label}.",
                "specializations",
            )
        chosen.append(found)
    for each in dict.fromkeys(chosen):
        source = Source.SPECIALIZATION if each.function else Source.VOCATION
        yield Term(each.name, each.rank, source)


def _gear(sheet: Sheet, choice: Choice, most: int) -> Iterator[Term]:
    chosen = _in_hand(sheet, choice)
    if len(chosen) > most:
        raise RuleError(
            f"A roll uses {counted(most, 'item')} unless the GM allows more; "
            f"put {len(chosen) - most} down.",
            "gear",
        )
    for item in sheet.gear:
        if item.name not in chosen:
            continue
        if sheet.trained_with(item):
            yield Term(item.name, 1, Source.GEAR)
        elif len(chosen[item.name]) > 1:
            lacking = f"Without {item.link}" if item.link else "With no linked Specialization"
            raise RuleError(f"{lacking}, {item.name} gives one property only; keep one.", "gear")
        for name, rank in chosen[item.name].items():
            yield Term(name, rank, Source.GEAR)


def _in_hand(sheet: Sheet, choice: Choice) -> dict[str, dict[str, int]]:
    """Each chosen item, with the ranks of its chosen properties."""
    chosen: dict[str, dict[str, int]] = {}
    for use in choice.gear:
        if (item := sheet.item(use.item)) is None:
            raise RuleError(f"The sheet has no item called {use.item}.", "gear")
        ranks = chosen.setdefault(item.name, {})
        for name in use.properties:
            if (found := named(item.properties, name)) is None:
                raise RuleError(f"{item.name} has no property called {name}.", "gear")
            ranks[found.name] = found.rank
    return chosen


def _advantages(sheet: Sheet, choice: Choice) -> Iterator[Term]:
    chosen = []
    for name in choice.advantages:
        if (found := sheet.advantage(name)) is None:
            raise RuleError(f"The sheet has no Advantage called {name}.", "advantages")
        if found.used and found.type is AdvantageType.ACTIVE:
            raise RuleError(
                f"{found.name} is spent until the next scene, or until the GM refreshes it.",
                "advantages",
            )
        chosen.append(found)
    for each in dict.fromkeys(chosen):
        yield Term(each.name, each.dice, Source.ADVANTAGE)
