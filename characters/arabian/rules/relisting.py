"""Keeps a sheet legal when the GM edits the campaign's lists."""

from dataclasses import replace

from characters.arabian.rules import build
from characters.arabian.rules.conditions import EFFECTS
from characters.arabian.rules.house import Lists
from characters.arabian.rules.sheet import LedgerLine, PurchaseKind, Sheet, Specialization, same
from characters.problems import breaches

# Recovery and treatment look these up by name.
FIXED = frozenset({*(effect.specialization for effect in EFFECTS.values()), "Medicine"})


def with_specialization_renamed(sheet: Sheet, old: str, new: str) -> Sheet:
    """Renames it in gear links and purchases too. A sheet that has both names is left alone."""
    if sheet.specialization(old) and sheet.specialization(new) and not same(old, new):
        return sheet

    def renamed(name: str) -> str:
        return new if same(name, old) else name

    def followed(line: LedgerLine) -> LedgerLine:
        if not (bought := line.purchase):
            return line
        if bought.kind in (PurchaseKind.SPECIALIZATION, PurchaseKind.VOCATION):
            return replace(line, purchase=replace(bought, name=renamed(bought.name)))
        return replace(line, purchase=replace(bought, link=renamed(bought.link)))

    return replace(
        sheet,
        specializations=tuple(replace(s, name=renamed(s.name)) for s in sheet.specializations),
        gear=tuple(replace(item, link=renamed(item.link)) for item in sheet.gear),
        ledger=tuple(map(followed, sheet.ledger)),
    )


def sheltered(old: Sheet, before: Lists, new: Sheet, after: Lists) -> Sheet:
    """`new`, with the approvals and Vocation terms that keep it as legal as `old` was.

    `before` and `after` are the lists on either side of the change. The two sheets differ only by
    renaming, so their Specializations pair up in order.
    """
    new = replace(
        new,
        specializations=tuple(
            replace(now, approved=True)
            if _doubt(now, new, after) > _doubt(was, old, before)
            else now
            for was, now in zip(old.specializations, new.specializations, strict=True)
        ),
    )
    terms = build.vocation_of(old, before)
    if terms is None:
        return new
    kept = replace(new, kept_vocation=replace(terms, name=new.vocation, specializations=()))
    current = replace(new, kept_vocation=None)
    return kept if _faulty_steps(current, after) - _faulty_steps(kept, after) else current


def _doubt(each: Specialization, sheet: Sheet, lists: Lists) -> tuple[bool, bool]:
    """How far from allowed it is, for comparing: illegal is worse than awaiting approval."""
    return bool(build.misplaced(each, sheet, lists)), build.awaits_approval(each, lists)


def _faulty_steps(sheet: Sheet, lists: Lists) -> set[str]:
    return {problem.step for problem in breaches(build.problems(sheet, lists))}
