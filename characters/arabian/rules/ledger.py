"""What a purchase does to a sheet, and how to take it off again. Nothing is checked here.

A sheet holds today's ranks. Its starting ranks are those less the purchases in its ledger.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from characters.arabian.rules.sheet import (
    Advantage,
    Item,
    LedgerLine,
    N,
    Property,
    Purchase,
    PurchaseKind,
    Sheet,
    Specialization,
    folded,
    named,
    same,
)

PRICED_BY_RANK = (PurchaseKind.FUNCTION, PurchaseKind.SPECIALIZATION, PurchaseKind.VOCATION)
TO_RANK = re.compile(r" to rank ([0-9]{1,2})$")

Unwound = tuple[Sheet, Sequence[tuple[LedgerLine, Purchase, int]]]


def purchases(sheet: Sheet) -> list[Purchase]:
    """Those still in effect, oldest first."""
    return [line.purchase for line in sheet.ledger if line.purchase and line.in_effect]


def swapped(things: Iterable[N], old: N | None, new: N | None) -> tuple[N, ...]:
    """With `new` in the place of `old`. No `old` appends, and no `new` removes."""
    kept = [new if thing is old else thing for thing in things] + ([new] if old is None else [])
    return tuple(thing for thing in kept if thing is not None)


def rank_of(sheet: Sheet, purchase: Purchase) -> int:
    """The rank that the sheet has in the thing bought; 0 if it lacks it."""
    found: Specialization | Property | None
    if purchase.kind is PurchaseKind.FUNCTION:
        return sheet.rank(purchase.function) if purchase.function else 0
    if purchase.kind is PurchaseKind.ADVANTAGE:
        return sum(same(each.name, purchase.name) for each in sheet.advantages)
    if purchase.kind is PurchaseKind.GEAR:
        item = sheet.item(purchase.item)
        found = named(item.properties, purchase.name) if item else None
    else:
        found = named(sheet.specializations_of(purchase.function), purchase.name)
    return found.rank if found else 0


def with_purchase(sheet: Sheet, purchase: Purchase) -> Sheet:
    return _moved(sheet, purchase, +1)


def without_purchase(sheet: Sheet, purchase: Purchase) -> Sheet:
    return _moved(sheet, purchase, -1) if rank_of(sheet, purchase) else sheet


def starting(sheet: Sheet) -> Sheet:
    """The character as built, before any experience was spent."""
    return _unwound(sheet)[0]


def ranks_bought(sheet: Sheet) -> Sequence[tuple[LedgerLine, Purchase, int]]:
    """Newest first, each purchase in effect and the rank that it gave: 0 if the sheet lacks it."""
    return _unwound(sheet)[1]


def moved_purchases(sheet: Sheet) -> Iterator[tuple[LedgerLine, int]]:
    """Lines that paid for one rank and, under a changed starting build, give another; and which."""
    for line, bought, rank in ranks_bought(sheet):
        if bought.kind in PRICED_BY_RANK and _rank_paid_for(line, bought) not in (rank, None):
            yield line, rank


def _unwound(sheet: Sheet) -> Unwound:
    """Kept on the sheet, which never changes: every page checks every sheet of its cast."""
    if not sheet.ledger:
        return sheet, ()
    kept: dict[str, Unwound] = vars(sheet)
    if "_unwound" not in kept:
        kept["_unwound"] = _unwind(sheet)
    return kept["_unwound"]


def _unwind(sheet: Sheet) -> Unwound:
    """All the ranks that were bought in one thing come off it in one step."""
    lines = [(n, n.purchase) for n in reversed(sheet.ledger) if n.purchase and n.in_effect]
    alike = defaultdict(list)
    ranks: dict[int, int] = {}
    for place, (_, bought) in enumerate(lines):
        alike[bought.kind, bought.function, folded(bought.name), folded(bought.item)].append(place)
    for places in alike.values():
        bought, left = lines[places[0]][1], places
        while left and (rank := rank_of(sheet, bought)):  # a draft may have two of one name
            step = 1 if bought.kind is PurchaseKind.ADVANTAGE else min(rank, len(left))
            ranks.update(zip(left[:step], range(rank, 0, -1), strict=False))
            sheet, left = _moved(sheet, bought, -step), left[step:]
    found = [(line, bought, ranks.get(place, 0)) for place, (line, bought) in enumerate(lines)]
    return replace(sheet, ledger=()), found


def _rank_paid_for(line: LedgerLine, bought: Purchase) -> int | None:
    """As the line itself says. One that was written by hand in a file may not say."""
    if bought.name and same(line.note, bought.name):
        return 1
    said = TO_RANK.search(line.note)
    return int(said[1]) if said else None


def rebuilt(sheet: Sheet, start: Sheet) -> Sheet:
    """The sheet with its starting build replaced, and its purchases applied again."""
    new = replace(start, ledger=sheet.ledger)
    for purchase in purchases(sheet):
        new = with_purchase(new, purchase)
    return with_marks_of(sheet, new)


def with_marks_of(old: Sheet, new: Sheet) -> Sheet:
    """`new`, with the approvals and used Advantages of `old` wherever the name is still there."""
    approved = {(each.function, each.name) for each in old.specializations if each.approved}
    used = {each.name for each in old.advantages if each.used}
    return replace(
        new,
        specializations=tuple(
            replace(each, approved=True) if (each.function, each.name) in approved else each
            for each in new.specializations
        ),
        advantages=tuple(
            replace(each, used=True) if each.name in used else each for each in new.advantages
        ),
    )


def _moved(sheet: Sheet, purchase: Purchase, step: int) -> Sheet:
    rank = rank_of(sheet, purchase) + step
    if purchase.kind is PurchaseKind.FUNCTION:
        assert purchase.function
        ranks = {**sheet.functions, purchase.function: rank}
        return replace(sheet, functions={f: n for f, n in ranks.items() if n})
    if purchase.kind is PurchaseKind.ADVANTAGE:
        return _with_advantage(sheet, purchase, step)
    if purchase.kind is PurchaseKind.GEAR:
        return _with_property(sheet, purchase, rank)
    old = named(sheet.specializations_of(purchase.function), purchase.name)
    new = replace(old or Specialization(purchase.name, purchase.function), rank=rank)
    return replace(
        sheet, specializations=swapped(sheet.specializations, old, new if rank else None)
    )


def _with_advantage(sheet: Sheet, purchase: Purchase, step: int) -> Sheet:
    if step < 0:
        newest = named(reversed(sheet.advantages), purchase.name)
        return replace(sheet, advantages=swapped(sheet.advantages, newest, None))
    assert purchase.type and purchase.scale
    bought = Advantage(purchase.name, purchase.type, purchase.scale)
    return replace(sheet, advantages=(*sheet.advantages, bought))


def _with_property(sheet: Sheet, purchase: Purchase, rank: int) -> Sheet:
    old = sheet.item(purchase.item)
    item = old or Item(purchase.item, purchase.combat, purchase.link)
    had = named(item.properties, purchase.name)
    now = Property(had.name if had else purchase.name, rank) if rank else None
    item = replace(item, properties=swapped(item.properties, had, now))
    return replace(sheet, gear=swapped(sheet.gear, old, item if item.properties else None))
