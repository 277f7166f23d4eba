"""A character's rows as a `Sheet`, and back. Write only within `changing`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from django.db.models import F

from characters import cache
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
from characters.models import Character

PARTS = ("specializations", "advantages", "gear", "ledger")  # each has a table of its own


def sheet_of(character: Character) -> Sheet:
    return sheets_of([character])[0]


def sheets_of(characters: Sequence[Character]) -> list[Sheet]:
    return cache.values_of(characters, _read)


def save(character: Character, sheet: Sheet) -> None:
    old = sheet_of(character)
    if sheet != old:
        with cache.rewriting(character):
            _write_changes(character.arabian, old, sheet)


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


def _read(ids: list[int]) -> dict[int, Sheet]:
    rows = list(SheetRow.objects.filter(character__in=ids).select_related("kept"))
    parts: dict[int, dict[str, Any]] = {row.pk: dict.fromkeys(PARTS, ()) for row in rows}
    for pk, part, value in _part_rows(list(parts)):
        parts[pk][part] += (value,)
    sheets = {row.character_id: _sheet(row, parts[row.pk]) for row in rows}
    # A character who was deleted a moment ago has no rows.
    return dict.fromkeys(ids, Sheet()) | sheets


def _sheet(row: SheetRow, parts: dict[str, Any]) -> Sheet:
    kept = getattr(row, "kept", None)
    return Sheet(
        **parts,
        functions={f: rank for f in Function if (rank := getattr(row, f))},
        vocation=row.vocation,
        conditions=frozenset(c for c in Condition if getattr(row, c)),
        pools=Pools(row.job_pool, row.other_pool) if row.job_pool and row.other_pool else None,
        kept_vocation=kept.vocation() if kept else None,
    )


def _part_rows(sheets: list[int]) -> Iterator[tuple[int, str, object]]:
    for s in SpecializationRow.objects.filter(sheet__in=sheets):
        function = Function(s.function) if s.function else None
        yield s.sheet_id, "specializations", Specialization(s.name, function, s.rank, s.approved)
    for a in AdvantageRow.objects.filter(sheet__in=sheets):
        advantage = Advantage(a.name, AdvantageType(a.type), Scale(a.scale), a.used)
        yield a.sheet_id, "advantages", advantage
    # One row for each property, so that items and their properties take a single query.
    gear = ItemRow.objects.filter(sheet__in=sheets).order_by("pk", "properties__pk")
    joined = gear.annotate(trait=F("properties__name"), rank=F("properties__rank"))
    for i, rows in groupby(joined):
        properties = tuple(Property(each.trait, each.rank) for each in rows if each.trait)
        yield i.sheet_id, "gear", Item(i.name, i.combat, i.link, properties, i.given)
    for line in LedgerRow.objects.filter(sheet__in=sheets):
        yield line.sheet_id, "ledger", _line(line)


def _line(row: LedgerRow) -> LedgerLine:
    purchase = None
    if row.kind:
        purchase = Purchase(
            kind=PurchaseKind(row.kind),
            name=row.name,
            function=Function(row.function) if row.function else None,
            type=AdvantageType(row.type) if row.type else None,
            scale=Scale(row.scale) if row.scale else None,
            item=row.item,
            combat=row.combat,
            link=row.link,
        )
    return LedgerLine(row.amount, row.note, purchase, row.undone, row.lost)


def _write_changes(row: SheetRow, old: Sheet, sheet: Sheet) -> None:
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
