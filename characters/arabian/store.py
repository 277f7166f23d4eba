"""A character's rows as a `Sheet`, and back. Write only within `changing`."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from django.db.models import F, Prefetch, prefetch_related_objects

from characters.arabian.models import (
    AdvantageRow,
    ItemRow,
    KeptVocation,
    LedgerRow,
    PropertyRow,
    SheetRow,
    SpecializationRow,
)
from characters.arabian.rules.sheet import (
    Advantage,
    AdvantageType,
    Condition,
    Function,
    Item,
    Kind,
    LedgerLine,
    Pools,
    Property,
    Purchase,
    Scale,
    Sheet,
    Specialization,
    same,
)
from characters.models import Character

# One row for each property, so that items and their properties take a single query.
_GEAR = ItemRow.objects.annotate(
    property_name=F("properties__name"), property_rank=F("properties__rank")
).order_by("pk", "properties__pk")

JOINS = ("arabian__kept",)
PREFETCHES = (
    Prefetch("arabian__specializations", to_attr="specialization_rows"),
    Prefetch("arabian__advantages", to_attr="advantage_rows"),
    Prefetch("arabian__gear", _GEAR, to_attr="gear_rows"),
    Prefetch("arabian__ledger", to_attr="ledger_rows"),
)


def sheet_of(character: Character) -> Sheet:
    """Read once for each loading of the character. `seeing.load` reads a whole cast at once."""
    row: Any = character.arabian
    if not hasattr(row, "sheet"):
        if not hasattr(row, "ledger_rows"):
            prefetch_related_objects([character], *PREFETCHES)
        row.sheet = _sheet(row)
    sheet: Sheet = row.sheet
    return sheet


def save(character: Character, sheet: Sheet) -> None:
    """Writes the parts that differ from what is stored."""
    old, row = sheet_of(character), character.arabian
    if _columns(sheet) != _columns(old):
        SheetRow.objects.filter(pk=row.pk).update(**_columns(sheet))
    if sheet.kept_vocation != old.kept_vocation:
        KeptVocation.objects.filter(sheet=row).delete()
        if sheet.kept_vocation:
            KeptVocation.objects.create(sheet=row, **KeptVocation.columns(sheet.kept_vocation))
    if sheet.specializations != old.specializations:
        row.specializations.all().delete()
        SpecializationRow.objects.bulk_create(
            SpecializationRow(sheet=row, **_blank_for_none(each)) for each in sheet.specializations
        )
    if sheet.advantages != old.advantages:
        row.advantages.all().delete()
        AdvantageRow.objects.bulk_create(
            AdvantageRow(sheet=row, **asdict(each)) for each in sheet.advantages
        )
    if sheet.gear != old.gear:
        _save_gear(row, sheet.gear)
    if sheet.ledger != old.ledger:
        _save_ledger(row, old.ledger, sheet.ledger)
    character.arabian = SheetRow.objects.select_related("kept").get(pk=row.pk)


def set_conditions(character: Character, conditions: Iterable[Condition]) -> None:
    save(character, replace(sheet_of(character), conditions=frozenset(conditions)))


def use_advantages(character: Character, names: Iterable[str], *, used: bool = True) -> None:
    """Marks those of them that are Active as spent for this scene, or as ready again."""
    sheet, wanted = sheet_of(character), list(names)
    advantages = tuple(
        replace(each, used=used)
        if each.type is AdvantageType.ACTIVE and any(same(each.name, name) for name in wanted)
        else each
        for each in sheet.advantages
    )
    if advantages != sheet.advantages:
        save(character, replace(sheet, advantages=advantages))


def _sheet(row: Any) -> Sheet:
    kept = getattr(row, "kept", None)
    return Sheet(
        functions={f: rank for f in Function if (rank := getattr(row, f))},
        specializations=tuple(
            Specialization(s.name, Function(s.function) if s.function else None, s.rank, s.approved)
            for s in row.specialization_rows
        ),
        vocation=row.vocation,
        advantages=tuple(
            Advantage(a.name, AdvantageType(a.type), Scale(a.scale), a.used)
            for a in row.advantage_rows
        ),
        gear=tuple(_item(list(rows)) for _, rows in groupby(row.gear_rows, lambda item: item.pk)),
        conditions=frozenset(c for c in Condition if getattr(row, c)),
        pools=None if row.job_pool is None else Pools(row.job_pool, row.other_pool),
        ledger=tuple(map(_line, row.ledger_rows)),
        kept_vocation=kept.vocation() if kept else None,
    )


def _item(rows: list[Any]) -> Item:
    properties = (Property(r.property_name, r.property_rank) for r in rows if r.property_name)
    return Item(rows[0].name, rows[0].combat, rows[0].link, tuple(properties), rows[0].given)


def _line(row: LedgerRow) -> LedgerLine:
    purchase = None
    if row.kind:
        purchase = Purchase(
            kind=Kind(row.kind),
            name=row.name,
            function=Function(row.function) if row.function else None,
            type=AdvantageType(row.type) if row.type else None,
            scale=Scale(row.scale) if row.scale else None,
            item=row.item,
            combat=row.combat,
            link=row.link,
        )
    return LedgerLine(row.amount, row.note, purchase, row.undone, row.lost)


def _columns(sheet: Sheet) -> dict[str, object]:
    return {
        **{function.value: sheet.rank(function) for function in Function},
        **{condition.value: condition in sheet.conditions for condition in Condition},
        "vocation": sheet.vocation,
        "job_pool": sheet.pools.job if sheet.pools else None,
        "other_pool": sheet.pools.otherwise if sheet.pools else None,
    }


def _blank_for_none(value: Specialization | Purchase) -> dict[str, Any]:
    return {name: "" if held is None else held for name, held in asdict(value).items()}


def _save_gear(row: SheetRow, gear: tuple[Item, ...]) -> None:
    row.gear.all().delete()
    items = ItemRow.objects.bulk_create(
        ItemRow(sheet=row, name=item.name, combat=item.combat, link=item.link, given=item.given)
        for item in gear
    )
    PropertyRow.objects.bulk_create(
        PropertyRow(item=stored, **asdict(each))
        for stored, item in zip(items, gear, strict=True)
        for each in item.properties
    )


def _save_ledger(row: SheetRow, old: tuple[LedgerLine, ...], new: tuple[LedgerLine, ...]) -> None:
    if new[: len(old)] != old:
        row.ledger.all().delete()
        old = ()
    LedgerRow.objects.bulk_create(
        LedgerRow(
            sheet=row,
            amount=line.amount,
            note=line.note,
            undone=line.undone,
            lost=line.lost,
            **(_blank_for_none(line.purchase) if line.purchase else {}),
        )
        for line in new[len(old) :]
    )
