"""A sheet as templates get it."""

from dataclasses import dataclass, field, replace

from characters.arabian.campaign_rules import lists_of, settings_of
from characters.arabian.rules import build, conditions
from characters.arabian.rules.house import Lists, grade_of
from characters.arabian.rules.sheet import Condition, Function, Item, Sheet, Vocation
from characters.arabian.store import sheet_of
from characters.models import Character
from rpgtools.text import listed, with_minus


@dataclass(frozen=True)
class Rank:
    function: Function
    rank: int
    penalty: int

    @property
    def now(self) -> str:
        return with_minus(self.rank - self.penalty) if self.rank else "–"


@dataclass(frozen=True)
class Skill:
    name: str
    rank: int
    waiting: bool  # for the GM's approval


@dataclass(frozen=True)
class Box:
    condition: Condition
    marked: bool
    counts: bool  # False for a wound when a worse one is marked too
    effect: str
    test: str


@dataclass(frozen=True)
class VisibleSheet:
    """A sheet for templates. Each part is computed on demand, since a card needs few of them."""

    values: Sheet
    tier: int
    experience: int
    is_npc: bool
    lists: Lists = field(compare=False)

    @property
    def ranks(self) -> list[Rank]:
        marked = self.values.conditions
        return [
            Rank(f, self.values.rank(f), conditions.total_penalty(marked, f, self.tier))
            if marked
            else Rank(f, self.values.rank(f), 0)
            for f in Function
        ]

    @property
    def strengths(self) -> str:
        highest = max(map(self.values.rank, Function))
        best = [f.label for f in Function if self.values.rank(f) == highest]
        return "nothing in particular" if len(best) == len(Function) else listed(best)

    @property
    def functions(self) -> list[tuple[Rank, list[Skill]]]:
        return [(rank, self._skills(rank.function)) for rank in self.ranks]

    @property
    def vocation(self) -> Vocation | None:
        return build.vocation_of(self.values, self.lists)

    @property
    def vocation_skills(self) -> list[Skill]:
        return self._skills(None)

    @property
    def gear(self) -> list[tuple[Item, bool]]:
        return [(item, self.values.trained_with(item)) for item in self.values.gear]

    @property
    def spent(self) -> int:
        return -sum(line.amount for line in self.values.ledger if line.purchase and not line.undone)

    @property
    def grade(self) -> str:
        return grade_of(self.values.pools).capitalize() if self.values.pools else ""

    @property
    def boxes(self) -> list[Box]:
        return [
            Box(
                condition,
                condition in self.values.conditions,
                condition in conditions.counting(self.values.conditions),
                conditions.describe(condition, self.tier),
                f"{effect.test.label} ({effect.specialization})",
            )
            for condition, effect in conditions.EFFECTS.items()
        ]

    def _skills(self, function: Function | None) -> list[Skill]:
        return [
            Skill(each.name, each.rank, not self.is_npc and build.awaits_approval(each, self.lists))
            for each in self.values.specializations_of(function)
        ]


def present(character: Character, *, with_secrets: bool) -> VisibleSheet:
    sheet, campaign = sheet_of(character), character.campaign
    values = sheet if with_secrets else _for_the_party(sheet)
    tier = settings_of(campaign).tier
    return VisibleSheet(values, tier, sheet.experience, character.is_npc, lists_of(campaign))


def condition_badges(character: Character) -> tuple[str, ...]:
    """Anyone who knows of a character can see these."""
    if not (marked := sheet_of(character).conditions):
        return ()
    tier = settings_of(character.campaign).tier
    return tuple(f"{c.label} −{conditions.dice_lost(c, tier)}" for c in conditions.counting(marked))


def _for_the_party(sheet: Sheet) -> Sheet:
    """The sheet as other players see it: no ledger, and no Advantage marked as used.

    An Advantage may have been used on a private roll, which the mark would give away.
    """
    unmarked = tuple(replace(each, used=False) for each in sheet.advantages)
    return replace(sheet, advantages=unmarked, ledger=())
