"""The Arabian Knights keys of a sheet file.

The ranks in a file are the current ones, and its `advancement` key lists what was bought.
"""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from characters.arabian.rules.gear import with_item
from characters.arabian.rules.house import HOUSE, LARGEST_NPC_POOL, Lists
from characters.arabian.rules.ledger import ranks_bought
from characters.arabian.rules.sheet import (
    HIGHEST_RANK,
    LARGEST_AMOUNT,
    MOST_LEDGER_LINES,
    MOST_OF_A_KIND,
    MOST_PROPERTIES,
    NAME_LENGTH,
    NOTE_LENGTH,
    Advantage,
    AdvantageType,
    Condition,
    Function,
    Item,
    LedgerLine,
    Pools,
    Property,
    Purchase,
    PurchaseKind,
    Scale,
    Sheet,
    Specialization,
    same,
)
from characters.files.lenient import AnyCase, Lenient, Line, Whole, by_word


def _no_key_twice(value: Any) -> Any:
    if isinstance(value, Mapping):
        by_word(value)
    return value


def _ranked(value: Any) -> Any:
    """A plain list of names means rank 1 in each."""
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        if len(set(value)) < len(value):
            raise ValueError("a name is given twice; keep one")
        value = dict.fromkeys(value, 1)
    return _no_key_twice(value)


Distinct = BeforeValidator(_no_key_twice)
Name = Annotated[Line, Field(min_length=1, max_length=NAME_LENGTH)]
OptionalName = Annotated[Line, Field(max_length=NAME_LENGTH)]
Rank = Annotated[Whole, Field(ge=1, le=HIGHEST_RANK)]
Ranks = Annotated[dict[Name, Rank], Field(max_length=MOST_OF_A_KIND), BeforeValidator(_ranked)]
Pool = Annotated[Whole, Field(ge=1, le=LARGEST_NPC_POOL)]
FunctionWord = Annotated[Function, AnyCase]


class VocationKeys(Lenient):
    name: OptionalName = ""
    specializations: Ranks = {}


class AdvantageKeys(Lenient):
    name: OptionalName = ""
    type: Annotated[AdvantageType, AnyCase]
    scale: Annotated[Scale, AnyCase]


class ItemKeys(Lenient):
    name: Name
    combat: Annotated[bool, AnyCase] = False
    specialization: OptionalName = ""
    properties: Annotated[
        dict[Name, Rank], Field(max_length=MOST_PROPERTIES), BeforeValidator(_ranked)
    ] = {}


class PoolKeys(Lenient):
    job: Pool
    otherwise: Pool


NEEDED = {
    PurchaseKind.FUNCTION: {"function"},
    PurchaseKind.SPECIALIZATION: {"function", "name"},
    PurchaseKind.VOCATION: {"name"},
    PurchaseKind.ADVANTAGE: {"name", "type", "scale"},
    PurchaseKind.GEAR: {"item", "name"},
}


class PurchaseKeys(Lenient):
    kind: Annotated[PurchaseKind, AnyCase]
    name: OptionalName = ""
    function: FunctionWord | None = None
    type: Annotated[AdvantageType, AnyCase] | None = None
    scale: Annotated[Scale, AnyCase] | None = None
    item: OptionalName = ""
    combat: Annotated[bool, AnyCase] = False
    link: OptionalName = ""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        given = {key for key in ("name", "function", "type", "scale", "item") if getattr(self, key)}
        if given != NEEDED[self.kind]:
            needed = ", ".join(sorted(NEEDED[self.kind]))
            raise ValueError(f"a purchase of the kind “{self.kind}” takes exactly: {needed}")
        return self


class LineKeys(Lenient):
    amount: Annotated[Whole, Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)]
    note: Annotated[Line, Field(max_length=NOTE_LENGTH)] = ""
    purchase: PurchaseKeys | None = None
    undone: bool = False
    lost: bool = False

    @model_validator(mode="after")
    def _pays(self) -> Self:
        if self.purchase and self.amount > 0:
            raise ValueError("a purchase spends experience, so its amount is negative")
        return self

    def line(self) -> LedgerLine:
        purchase = Purchase(**dict(self.purchase)) if self.purchase else None
        return LedgerLine(self.amount, self.note, purchase, self.undone, self.lost)


class AdvancementKeys(Lenient):
    ledger: Annotated[list[LineKeys], Field(max_length=MOST_LEDGER_LINES)] = []
    given: Annotated[list[Name], Field(max_length=MOST_OF_A_KIND)] = []  # items from the GM


class SheetKeys(Lenient):
    """Every key is optional, so that a draft can be read. `build` reports what is missing."""

    functions: Annotated[dict[FunctionWord, Rank], Distinct] = {}
    specializations: Annotated[dict[FunctionWord, Ranks], Distinct] = {}
    vocation: VocationKeys = VocationKeys()
    advantages: Annotated[list[AdvantageKeys], Field(max_length=MOST_OF_A_KIND)] = []
    gear: Annotated[list[ItemKeys], Field(max_length=MOST_OF_A_KIND)] = []
    conditions: Annotated[
        list[Annotated[Condition, AnyCase]], Field(max_length=len(Condition))
    ] = []
    pools: PoolKeys | None = None
    advancement: AdvancementKeys = AdvancementKeys()

    @model_validator(mode="after")
    def _ledger_matches(self) -> Self:
        for _, purchase, rank in ranks_bought(self.sheet()) if self.advancement.ledger else ():
            if not rank:
                what = purchase.name or purchase.function
                raise ValueError(f"the ledger buys more of “{what}” than the sheet has")
        return self

    def sheet(self, lists: Lists = HOUSE) -> Sheet:
        """The sheet, with each listed name spelled as the lists spell it."""
        groups: list[tuple[Function | None, dict[str, int]]] = [
            *((function, self.specializations.get(function, {})) for function in Function),
            (None, self.vocation.specializations),
        ]
        vocation = lists.vocation(self.vocation.name)
        return Sheet(
            functions={f: self.functions[f] for f in Function if f in self.functions},
            specializations=tuple(
                Specialization(lists.spelling(name), function, rank)
                for function, ranks in groups
                for name, rank in ranks.items()
            ),
            vocation=vocation.name if vocation else self.vocation.name,
            advantages=tuple(Advantage(a.name, a.type, a.scale) for a in self.advantages),
            gear=self._gear(lists),
            conditions=frozenset(self.conditions),
            pools=Pools(self.pools.job, self.pools.otherwise) if self.pools else None,
            ledger=tuple(each.line() for each in self.advancement.ledger),
        )

    def _gear(self, lists: Lists) -> tuple[Item, ...]:
        gear: tuple[Item, ...] = ()
        for each in self.gear:
            properties = tuple(Property(*pair) for pair in each.properties.items())
            link = lists.spelling(each.specialization)
            gear = with_item(gear, Item(each.name, each.combat, link, properties))
        return tuple(
            replace(item, given=any(same(item.name, name) for name in self.advancement.given))
            for item in gear
        )


def read(keys: Mapping[str, Any], lists: Lists = HOUSE) -> Sheet:
    """Raises pydantic's ValidationError, which names the place and the cause."""
    return SheetKeys.model_validate(keys).sheet(lists)


def write(sheet: Sheet) -> dict[str, Any]:
    def ranks(function: Function | None) -> dict[str, int]:
        return {each.name: each.rank for each in sheet.specializations_of(function)}

    keys: dict[str, Any] = {
        "functions": {f.value: sheet.rank(f) for f in Function if sheet.rank(f)},
        "specializations": {f.value: ranks(f) for f in Function if ranks(f)},
        "vocation": {"name": sheet.vocation, "specializations": ranks(None)},
        "advantages": [
            {"name": each.name, "type": each.type.value, "scale": each.scale.value}
            for each in sheet.advantages
        ],
        "gear": [
            {
                "name": item.name,
                "combat": item.combat,
                "specialization": item.link or None,
                "properties": {each.name: each.rank for each in item.properties},
            }
            for item in sheet.gear
        ],
    }
    if sheet.conditions:
        keys["conditions"] = [each.value for each in Condition if each in sheet.conditions]
    if sheet.pools:
        keys["pools"] = asdict(sheet.pools)
    given = [item.name for item in sheet.gear if item.given]
    if sheet.ledger or given:
        keys["advancement"] = {"ledger": list(map(_line_keys, sheet.ledger)), "given": given}
    return keys


def _line_keys(line: LedgerLine) -> dict[str, Any]:
    keys = {"amount": line.amount} | {key: value for key, value in vars(line).items() if value}
    if line.purchase:
        keys["purchase"] = {
            key: value if isinstance(value, bool) else str(value)
            for key, value in vars(line.purchase).items()
            if value
        }
    return keys
