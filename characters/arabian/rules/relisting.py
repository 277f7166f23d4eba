"""Keeps a sheet legal when the GM edits the campaign's lists."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches

from characters.arabian.rules import build
from characters.arabian.rules.conditions import EFFECTS
from characters.arabian.rules.house import Lists, Rename
from characters.arabian.rules.sheet import (
    NOTE_LENGTH,
    LedgerLine,
    PurchaseKind,
    Sheet,
    Specialization,
    same,
)
from characters.problems import breaches

# Recovery and treatment look these up by name.
FIXED = frozenset({*(effect.specialization for effect in EFFECTS.values()), "Medicine"})


def renames_between(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """The renames in a list that was edited as text: a new name that stands in a lost one's place.

    Where more or fewer came than went, only one that is spelt much alike counts.
    """
    found: dict[str, str] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        gone = [name for name in old[start:end] if name not in new]
        come = [name for name in new[new_start:new_end] if name not in old]
        if len(gone) == len(come):
            found |= dict(zip(gone, come, strict=True))
            continue
        for name in gone:
            for alike in get_close_matches(name, come, 1):
                found[name] = alike
                come.remove(alike)
    return found


def following(sheet: Sheet, renames: Iterable[Rename]) -> Sheet:
    for each in renames:
        if each.of_vocation:
            if same(sheet.vocation, each.old):
                sheet = replace(sheet, vocation=each.new)
        elif not each.only_for or same(sheet.vocation, each.only_for):
            sheet = with_specialization_renamed(sheet, each.old, each.new)
    return sheet


def name_now(sheet: Sheet, name: str, renames: Sequence[Rename]) -> str:
    """What this sheet calls a Specialization that had this name before these renames."""
    for number, each in enumerate(renames, 1):
        if not each.of_vocation and same(name, each.old):
            # A sheet that still has the name did not follow, unless the name has been used again.
            reused = any(same(name, later.new) for later in renames[number:])
            if reused or same(name, each.new) or not sheet.specialization(name):
                name = each.new
    return name


def from_elsewhere(sheet: Sheet, lists: Lists) -> Sheet:
    """A sheet of unknown age follows only the renames of names that the lists no longer have."""

    def is_gone(each: Rename) -> bool:
        if each.only_for:
            own = lists.vocation(following(sheet, vocations).vocation)
            return not (own and any(same(each.old, name) for name in own.specializations))
        return not (lists.vocation(each.old) if each.of_vocation else lists.has(each.old))

    vocations = [each for each in lists.renames if each.of_vocation and is_gone(each)]
    return following(sheet, filter(is_gone, lists.renames))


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
            name = renamed(bought.name)
            note = line.note.replace(bought.name, name, 1)[:NOTE_LENGTH]
            return replace(line, note=note, purchase=replace(bought, name=name))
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
