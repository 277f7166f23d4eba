"""Equipment points, and gear that changes hands."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from characters.arabian.rules.sheet import (
    NAME_LENGTH,
    Item,
    PurchaseKind,
    Sheet,
    Vocation,
    named,
    same,
)


@dataclass(frozen=True)
class Budget:
    """A Vocation's three kinds of equipment points, and how many are spent."""

    vocation: Vocation
    on_combat: int
    on_non_combat: int

    @property
    def combat_used(self) -> int:
        return min(self.on_combat, self.vocation.combat_points)

    @property
    def non_combat_used(self) -> int:
        return min(self.on_non_combat, self.vocation.non_combat_points)

    @property
    def spent(self) -> int:
        return self.on_combat + self.on_non_combat

    @property
    def free_used(self) -> int:
        """Ruling: free points pay for whatever the combat and non-combat points do not cover."""
        return self.spent - self.combat_used - self.non_combat_used

    @property
    def over(self) -> int:
        return max(0, self.free_used - self.vocation.free_points)

    @property
    def total(self) -> int:
        terms = self.vocation
        return terms.combat_points + terms.non_combat_points + terms.free_points


def budget(gear: Iterable[Item], vocation: Vocation) -> Budget:
    paid = [item for item in gear if not item.given]
    combat = sum(item.cost for item in paid if item.combat)
    return Budget(vocation, combat, sum(item.cost for item in paid) - combat)


def with_item(gear: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """A second Knife becomes "Knife (2)", since a roll picks its item by name."""
    name, number = item.name, 1
    while named(gear, name):
        number += 1
        suffix = f" ({number})"
        name = item.name[: NAME_LENGTH - len(suffix)].rstrip() + suffix
    return (*gear, replace(item, name=name))


def give(sheet: Sheet, item: Item) -> Sheet:
    return replace(sheet, gear=with_item(sheet.gear, replace(item, given=True)))


def take(sheet: Sheet, name: str) -> Sheet:
    """Experience spent on the item stays spent, unless the GM undoes those purchases."""
    ledger = tuple(
        replace(line, lost=True)
        if line.purchase
        and line.purchase.kind is PurchaseKind.GEAR
        and same(line.purchase.item, name)
        else line
        for line in sheet.ledger
    )
    gear = tuple(item for item in sheet.gear if not same(item.name, name))
    return replace(sheet, gear=gear, ledger=ledger)
