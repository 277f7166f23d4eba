"""Whether a sheet is legal: the five steps of a new character, then the permanent caps."""

from collections import Counter
from collections.abc import Iterable, Iterator

from characters.arabian.rules.gear import budget
from characters.arabian.rules.house import HOUSE, Lists
from characters.arabian.rules.ledger import moved_purchases, purchases, starting
from characters.arabian.rules.sheet import (
    AdvantageType,
    Function,
    Named,
    PurchaseKind,
    Scale,
    Sheet,
    Specialization,
    Vocation,
    folded,
    same,
)
from characters.problems import Problem
from rpgtools.text import counted, listed

ARRAYS = {
    "Normal": (3, 3, 2, 2, 1, 1),
    "Specialist": (3, 3, 3, 1, 1, 1),
    "Generalist": (2, 2, 2, 2, 2, 2),
}
MOST_RISES = 2
MOST_VOCATION_SPECIALIZATIONS = 5
MOST_ADVANTAGES_ALIKE = 3
MOST_ADVANTAGES = 9

STEPS = ("functions", "specializations", "vocation", "advantages", "gear")


def problems(sheet: Sheet, lists: Lists = HOUSE) -> list[Problem]:
    if sheet.pools:
        return []
    start, vocation = starting(sheet), vocation_of(sheet, lists)
    found = [
        *_array(start),
        *_starting_specializations(start),
        *_where_specializations_belong(sheet, start, lists),
        *_vocation(sheet, start, vocation),
        *_starting_advantages(start, vocation),
        *_gear(sheet, start, vocation, lists),
        *_repeats(sheet),
        *_purchases(sheet),
        # The rules above are stricter than the caps, which matter only once there is a ledger.
        *(_caps(sheet) if sheet.ledger else ()),
    ]
    return sorted(dict.fromkeys(found), key=lambda problem: STEPS.index(problem.step))


def vocation_of(sheet: Sheet, lists: Lists) -> Vocation | None:
    return sheet.kept_vocation or lists.vocation(sheet.vocation)


def array_of(start: Sheet) -> str:
    """The name of the array that these starting ranks make, if they make one."""
    ranks = tuple(sorted(start.functions.values(), reverse=True))
    return next((name for name, array in ARRAYS.items() if array == ranks), "")


def with_array(start: Sheet, name: str) -> dict[Function, int]:
    """The Functions ranked with that array, changing as few of the current ranks as possible."""
    left, ranks = list(ARRAYS[name]), {}
    for function, rank in start.functions.items():
        if rank in left:
            left.remove(rank)
            ranks[function] = rank
    rest = sorted((f for f in Function if f not in ranks), key=start.rank, reverse=True)
    return ranks | dict(zip(rest, left, strict=True))


def awaits_approval(specialization: Specialization, lists: Lists) -> bool:
    """Invented by the player: on no list, and not yet allowed by the GM."""
    settled = specialization.approved or lists.has(specialization.name)
    return specialization.function is not None and not settled


def _mend(have: int, need: int, verb: str = "choose") -> str:
    return f"{verb} {need - have} more" if have < need else f"remove {have - need}"


def _array(start: Sheet) -> Iterator[Problem]:
    if missing := [f.label for f in Function if not start.rank(f)]:
        which = "each" if len(missing) == len(Function) else listed(missing)
        yield Problem("functions", f"Every Function needs a rank; give one to {which}.")
    elif not array_of(start):
        have = ", ".join(map(str, sorted(start.functions.values(), reverse=True)))
        arrays = (f"{name} ({', '.join(map(str, ranks))})" for name, ranks in ARRAYS.items())
        yield Problem(
            "functions",
            f"Starting Functions of {have} match no array; use {listed(arrays, 'or')}.",
        )


def _starting_specializations(start: Sheet) -> Iterator[Problem]:
    if not start.functions:
        yield Problem("specializations", "Specializations follow from Functions; rank those first.")
    for function in Function:
        rank, have = start.rank(function), len(start.specializations_of(function))
        if rank and have != rank:
            yield Problem(
                "specializations",
                f"{function.label} starts at rank {rank}, so it takes "
                f"{counted(rank, 'Specialization')}; {_mend(have, rank)}.",
                function.value,
            )
    for each in start.specializations:
        if each.rank != 1:
            yield _about(each, f"Specializations start at rank 1; lower {each.name} to 1.")


def _about(specialization: Specialization, message: str, *, advice: bool = False) -> Problem:
    if specialization.function is None:
        return Problem("vocation", message, "specializations", advice)
    return Problem("specializations", message, specialization.function.value, advice)


def misplaced(each: Specialization, sheet: Sheet, lists: Lists) -> str:
    """Why this character can't have this Specialization where it is, or nothing."""
    if each.approved:
        return ""
    if each.function is None:
        vocation = lists.vocation(sheet.vocation)
        if vocation and any(same(each.name, name) for name in vocation.specializations):
            return ""
        return f"{each.name} is not on the list of this character's Vocation"
    home = lists.function_of(each.name)
    if home and home is not each.function:
        return f"{each.name} is a Specialization of {home.label}, not of {each.function.label}"
    if not home and (owner := lists.vocation_of(each.name)):
        return f"{each.name} comes only with the {owner.name} Vocation, not {each.function.label}"
    return ""


def _where_specializations_belong(sheet: Sheet, start: Sheet, lists: Lists) -> Iterator[Problem]:
    for each in sheet.specializations:
        if reason := misplaced(each, sheet, lists):
            fix = "remove it" if start.specialization(each.name) else "ask the GM to undo buying it"
            yield _about(each, f"{reason}; {fix}.")
        elif awaits_approval(each, lists):
            message = f"{each.name} is invented, so it needs the GM's approval. Play on meanwhile."
            yield _about(each, message, advice=True)


def _vocation(sheet: Sheet, start: Sheet, vocation: Vocation | None) -> Iterator[Problem]:
    if vocation is None:
        lack = f"“{sheet.vocation}” is not among the Vocations" if sheet.vocation else ""
        message = f"{lack or 'A character has exactly one Vocation'}; choose one from the list."
        yield Problem("vocation", message, "vocation")
        return
    have, need = len(start.vocation_specializations), vocation.starts_with
    if have != need:
        yield Problem(
            "vocation",
            f"The {vocation.name} starts with {counted(need, 'Vocation Specialization')}; "
            f"{_mend(have, need)}.",
            "specializations",
        )


def _starting_advantages(start: Sheet, vocation: Vocation | None) -> Iterator[Problem]:
    majors = 1 + (vocation.extra_major if vocation else 0)
    minors = 1 + (vocation.extra_minor if vocation else 0)
    have, need = len(start.advantages), majors + minors
    scales = Counter(each.scale for each in start.advantages)
    types = {each.type for each in start.advantages}
    if have != need:
        message = f"This character starts with {need} Advantages; {_mend(have, need, 'write')}."
        yield Problem("advantages", message)
        return
    if not all(each.name for each in start.advantages):
        yield Problem("advantages", "Every Advantage needs a name; say what each one is.")
    if scales[Scale.MAJOR] != majors:
        surplus = Scale.MAJOR if scales[Scale.MAJOR] > majors else Scale.MINOR
        yield Problem(
            "advantages",
            f"Starting Advantages are {majors} Major and {minors} Minor; "
            f"change the scale of a {surplus.label} one.",
        )
    for lacking in set(AdvantageType) - types:
        yield Problem(
            "advantages",
            f"A character starts with a Passive and an Active Advantage; make one {lacking.label}.",
        )
    if need > MOST_ADVANTAGES_ALIKE:
        yield from advantage_caps(start)


def _gear(sheet: Sheet, start: Sheet, vocation: Vocation | None, lists: Lists) -> Iterator[Problem]:
    for item in sheet.gear:
        if not item.properties:
            yield Problem("gear", f"An item needs a property; add one to {item.name} or remove it.")
        if item.link and not lists.has(item.link) and not sheet.trained_with(item):
            message = f"{item.name} is linked to “{item.link}”, which is no Specialization here."
            yield Problem("gear", message, advice=True)
    if vocation and (points := budget(start.gear, vocation)).over:
        yield Problem(
            "gear",
            f"The {vocation.name} has {vocation.combat_points} combat, "
            f"{vocation.non_combat_points} non-combat and {vocation.free_points} free equipment "
            f"points, but this gear costs {points.on_combat} combat and {points.on_non_combat} "
            f"non-combat; drop {counted(points.over, 'point')}.",
        )


def _twice(things: Iterable[Named]) -> list[str]:
    names = [thing.name for thing in things if thing.name]
    counts = Counter(map(folded, names))
    return list({folded(name): name for name in names if counts[folded(name)] > 1}.values())


def _repeats(sheet: Sheet) -> Iterator[Problem]:
    for name in _twice(sheet.specializations):
        yield Problem("specializations", f"Specializations must differ; remove one {name}.")
    for name in _twice(sheet.advantages):
        yield Problem("advantages", f"Two Advantages are called “{name}”; rename one.")


def _purchases(sheet: Sheet) -> Iterator[Problem]:
    for line, rank in reversed(list(moved_purchases(sheet))):
        assert line.purchase
        bought = line.purchase
        message = (
            f"Experience paid for “{line.note}”, which this starting build turns into rank {rank}; "
            "put the build back, or ask the GM to undo that purchase."
        )
        if bought.kind is PurchaseKind.FUNCTION:
            yield Problem("functions", message, bought.function or "")
        else:
            yield _about(Specialization(bought.name, bought.function), message)


def _caps(sheet: Sheet) -> Iterator[Problem]:
    yield from function_caps(sheet)
    yield from specialization_caps(sheet)
    yield from advantage_caps(sheet)
    if sheet.experience < 0:
        message = f"{-sheet.experience} more experience is spent than earned; undo a purchase."
        yield Problem("functions", message)


def function_caps(sheet: Sheet) -> Iterator[Problem]:
    rises = Counter(
        each.function for each in purchases(sheet) if each.kind is PurchaseKind.FUNCTION
    )
    for function in Function:
        if rises[function] > MOST_RISES:
            began = sheet.rank(function) - rises[function]
            yield Problem(
                "functions",
                f"A Function rises only twice: {function.label} began at {began}, "
                f"so it stops at {began + MOST_RISES}.",
                function.value,
            )


def specialization_caps(sheet: Sheet) -> Iterator[Problem]:
    for function in Function:
        rank, held = sheet.rank(function), sheet.specializations_of(function)
        if len(held) > rank:
            limit = counted(rank, "Specialization")
            yield _about(held[-1], f"{function.label} is rank {rank}, so it holds {limit} at most.")
        for each in held:
            if each.rank > rank:
                yield _about(each, f"{each.name} can't outrank {function.label}, which is {rank}.")
    held, highest = sheet.vocation_specializations, max(sheet.functions.values(), default=0)
    if len(held) > MOST_VOCATION_SPECIALIZATIONS:
        yield _about(held[-1], "A character has five Vocation Specializations at most.")
    for each in held:
        if each.rank > highest:
            message = f"{each.name} can't outrank the highest Function, which is {highest}"
            yield _about(each, f"{message} (house rule).")


def advantage_caps(sheet: Sheet) -> Iterator[Problem]:
    if len(sheet.advantages) > MOST_ADVANTAGES:
        yield Problem("advantages", "A character has nine Advantages at most.")
    for label, number in Counter(each.label for each in sheet.advantages).items():
        if number > MOST_ADVANTAGES_ALIKE:
            yield Problem("advantages", f"A character has three {label} Advantages at most.")
