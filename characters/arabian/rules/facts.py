"""A sheet as short facts under labels, by which two versions are compared."""

from characters.arabian.rules.sheet import Function, LedgerLine, Sheet
from rpgtools.text import signed


def facts(sheet: Sheet) -> dict[str, str]:
    found = {function.label: str(sheet.rank(function) or "") for function in Function}
    found["Vocation"] = sheet.vocation
    for each in sheet.specializations:
        home = each.function.label if each.function else "Vocation"
        found[f"{home} Specialization {each.name}"] = f"rank {each.rank}"
    for advantage in sheet.advantages:
        if advantage.name:
            found[f"Advantage “{advantage.name}”"] = advantage.label
    for item in sheet.gear:
        notes = [
            *sorted(map(str, item.properties)),  # a new order is no change
            "for combat" if item.combat else "not for combat",
            item.link and f"used with {item.link}",
            "a gift" if item.given else "",
        ]
        found[f"Item {item.name}"] = ", ".join(filter(None, notes))
    if sheet.pools:
        found["Dice at their job"] = str(sheet.pools.job)
        found["Dice otherwise"] = str(sheet.pools.otherwise)
    for number, line in enumerate(sheet.ledger, 1):
        found[f"{'Purchase' if line.purchase else 'Award'} on line {number}"] = _line(line)
    return found


def _line(line: LedgerLine) -> str:
    state = "undone" if line.undone else "item since lost" if line.lost else ""
    return ", ".join(filter(None, [f"{signed(line.amount)} experience", line.note, state]))
