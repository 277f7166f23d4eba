"""Earning and spending experience. The caps are the author's, and the prices are house rules."""

from dataclasses import dataclass, replace

from characters.arabian.rules import build
from characters.arabian.rules.house import Costs, Lists
from characters.arabian.rules.ledger import rank_of, with_purchase, without_purchase
from characters.arabian.rules.sheet import (
    HIGHEST_RANK,
    MOST_LEDGER_LINES,
    MOST_OF_A_KIND,
    MOST_PROPERTIES,
    LedgerLine,
    Purchase,
    PurchaseKind,
    Scale,
    Sheet,
    Specialization,
    same,
)


class NotAllowed(Exception):
    """A change that the rules forbid, worded for whoever asked for it."""


@dataclass(frozen=True)
class Offer:
    purchase: Purchase
    label: str  # "Fight to rank 4"
    cost: int
    working: str  # "5 × rank 4"
    barred: str  # the cap that forbids it, if any
    short: int  # the experience still lacking

    @property
    def refusal(self) -> str:
        if self.short and not self.barred:
            return f"{self.label} costs {self.cost} experience; earn {self.short} more first."
        return self.barred


def offer(sheet: Sheet, purchase: Purchase, lists: Lists) -> Offer:
    rank = rank_of(sheet, purchase) + 1
    cost, working = _price(purchase, rank, lists.costs)
    barred = _barred(sheet, purchase, lists)
    short = max(0, cost - sheet.experience)
    return Offer(purchase, _label(purchase, rank), cost, working, barred, short)


def buy(sheet: Sheet, purchase: Purchase, lists: Lists) -> Sheet:
    terms = offer(sheet, purchase, lists)
    if terms.refusal:
        raise NotAllowed(terms.refusal)
    line = LedgerLine(-terms.cost, terms.label, purchase)
    return _entered(with_purchase(sheet, purchase), line)


def award(sheet: Sheet, amount: int, note: str = "") -> Sheet:
    return _entered(sheet, LedgerLine(amount, note))


def undo(sheet: Sheet, index: int) -> Sheet:
    """Refunds a purchase or withdraws an award. The line stays, struck out."""
    line, later = sheet.ledger[index], sheet.ledger[index + 1 :]
    if line.undone:
        raise NotAllowed("That line is already undone.")
    new = replace(sheet, ledger=(*sheet.ledger[:index], replace(line, undone=True), *later))
    if line.purchase is None and new.experience < 0:
        raise NotAllowed("Some of that experience is spent; undo a purchase first.")
    if line.purchase is None or line.lost:
        return new
    for other in reversed(later):
        if other.purchase and other.in_effect and _same_thing(line.purchase, other.purchase):
            raise NotAllowed(f"“{other.note}” builds on that purchase; undo it first.")
    new = without_purchase(new, line.purchase)
    if broken := [each for each in _broken_caps(new) if each not in _broken_caps(sheet)]:
        raise NotAllowed(f"Undo the purchases that rely on it first. Without it: {broken[0]}")
    return new


def _entered(sheet: Sheet, line: LedgerLine) -> Sheet:
    if len(sheet.ledger) >= MOST_LEDGER_LINES:
        raise NotAllowed(f"A ledger holds {MOST_LEDGER_LINES} lines, and this one is full.")
    return replace(sheet, ledger=(*sheet.ledger, line))


def _same_thing(one: Purchase, other: Purchase) -> bool:
    return (
        (one.kind, one.function) == (other.kind, other.function)
        and same(one.name, other.name)
        and same(one.item, other.item)
    )


def _price(purchase: Purchase, rank: int, costs: Costs) -> tuple[int, str]:
    if purchase.kind is PurchaseKind.ADVANTAGE:
        major = purchase.scale is Scale.MAJOR
        return (costs.major_advantage, "Major") if major else (costs.minor_advantage, "Minor")
    if purchase.kind is PurchaseKind.GEAR:
        return costs.equipment_point, "one equipment point"
    if purchase.kind is PurchaseKind.SPECIALIZATION and rank == 1:
        return costs.new_specialization, "new"
    each = {
        PurchaseKind.FUNCTION: costs.function_per_rank,
        PurchaseKind.SPECIALIZATION: costs.specialization_per_rank,
        PurchaseKind.VOCATION: costs.vocation_per_rank,
    }[purchase.kind]
    return each * rank, f"{each} × rank {rank}"


def _label(purchase: Purchase, rank: int) -> str:
    if purchase.kind is PurchaseKind.FUNCTION and purchase.function:
        return f"{purchase.function.label} to rank {rank}"
    if purchase.type and purchase.scale:
        return f"{purchase.name} ({purchase.scale.label} {purchase.type.label})"
    name = (
        f"{purchase.item}: {purchase.name}" if purchase.kind is PurchaseKind.GEAR else purchase.name
    )
    return name if rank == 1 else f"{name} to rank {rank}"


def _broken_caps(sheet: Sheet) -> list[str]:
    caps = (build.function_caps, build.specialization_caps, build.advantage_caps)
    return [problem.message for cap in caps for problem in cap(sheet)]


def _barred(sheet: Sheet, purchase: Purchase, lists: Lists) -> str:
    if sheet.pools:
        return "A quick NPC has nothing to spend experience on; give it a full sheet first."
    if reason := _cannot_gain(sheet, purchase, lists):
        return reason
    after = replace(
        with_purchase(sheet, purchase), ledger=(*sheet.ledger, LedgerLine(0, "", purchase))
    )
    # Check only the caps on what is bought: the GM may have allowed a breach elsewhere.
    if purchase.kind is PurchaseKind.FUNCTION:
        broken = [p for p in build.function_caps(after) if p.field == purchase.function]
    elif purchase.kind is PurchaseKind.ADVANTAGE:
        broken = list(build.advantage_caps(after))
    elif purchase.kind is PurchaseKind.GEAR:
        broken = []
    else:
        where = purchase.function or "specializations"
        broken = [p for p in build.specialization_caps(after) if p.field == where]
    return broken[0].message if broken else ""


def _cannot_gain(sheet: Sheet, purchase: Purchase, lists: Lists) -> str:
    rank = rank_of(sheet, purchase)
    if rank >= HIGHEST_RANK:
        return f"No rank goes above {HIGHEST_RANK}."
    if purchase.kind is PurchaseKind.FUNCTION:
        return "" if rank else "Rank the Functions in the builder first."
    if purchase.kind is PurchaseKind.ADVANTAGE:
        return f"There is already an Advantage called “{purchase.name}”." if rank else ""
    if rank:
        return ""
    if purchase.kind is PurchaseKind.GEAR:
        item = sheet.item(purchase.item)
        if item and len(item.properties) >= MOST_PROPERTIES:
            return f"An item has {MOST_PROPERTIES} properties at most."
        full = not item and len(sheet.gear) >= MOST_OF_A_KIND
        return f"A character carries {MOST_OF_A_KIND} items at most." if full else ""
    if sheet.specialization(purchase.name):
        return f"{purchase.name} is on the sheet already, and Specializations must differ."
    reason = build.misplaced(Specialization(purchase.name, purchase.function), sheet, lists)
    return reason and f"{reason}."
