"""A character's rows as a `Sheet`, and back. Write only within `changing`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from django.db.models import F, prefetch_related_objects

from characters import cache, sizes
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
from rpgtools.campaigns.models import Campaign

PARTS = ("specializations", "advantages", "gear", "ledger")  # each has a table of its own

Change = tuple[SheetRow, Sheet, Sheet]  # from one to the other


def sheet_of(character: Character) -> Sheet:
    return sheets_of([character])[0]


def sheets_of(characters: Sequence[Character]) -> list[Sheet]:
    return cache.values_of(characters, _read)


def lines_of(sheet: Sheet) -> int:
    properties = sum(len(item.properties) for item in sheet.gear)
    return properties + sum(len(getattr(sheet, part)) for part in PARTS)


def lines_in(campaign: Campaign) -> int:
    sheets = SheetRow.objects.filter(character__campaign=campaign)
    parts = (SpecializationRow, AdvantageRow, ItemRow, LedgerRow)
    others = (model._default_manager.filter(sheet__in=sheets).order_by() for model in parts)
    properties = PropertyRow.objects.filter(item__sheet__in=sheets).order_by().values("pk")
    return properties.union(*(rows.values("pk") for rows in others), all=True).count()


def add_all(new: Sequence[tuple[Character, Sheet]]) -> None:
    """For characters that have no rows yet."""
    rows = SheetRow.objects.bulk_create(SheetRow(character=c, **_columns(s)) for c, s in new)
    _write_parts([(row, Sheet(), sheet) for row, (_, sheet) in zip(rows, new, strict=True)])


def save(character: Character, sheet: Sheet) -> None:
    save_all([(character, sheet)])


def save_all(sheets: Sequence[tuple[Character, Sheet]]) -> None:
    """Of one campaign. It takes a statement for each kind of change, whoever has it."""
    olds = sheets_of([character for character, _ in sheets])
    changed = [(c, old, new) for (c, new), old in zip(sheets, olds, strict=True) if new != old]
    if not (characters := [character for character, _, _ in changed]):
        return
    prefetch_related_objects(characters, "arabian")
    changes = [(character.arabian, old, new) for character, old, new in changed]
    with cache.rewriting(*characters):
        _write_columns(changes)
        _write_parts(changes)
    longer = any(lines_of(new) > lines_of(old) for _, old, new in changes)
    if longer and (campaign := characters[0].campaign):
        sizes.check_cast(campaign)


def ready_advantages(characters: Sequence[Character]) -> None:
    with cache.rewriting(*characters):
        AdvantageRow.objects.filter(sheet__character__in=characters).update(used=False)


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


def _write_columns(changes: Sequence[Change]) -> None:
    alike = defaultdict(list)
    for row, old, new in changes:
        alike[frozenset(_columns(new).items() - _columns(old).items())].append(row.pk)
    for columns, pks in alike.items():
        if columns:
            SheetRow.objects.filter(pk__in=pks).update(**dict(columns))


def _write_parts(changes: Sequence[Change]) -> None:
    def afresh(model: Any, part: str) -> list[tuple[SheetRow, Any]]:
        """Deletes that part wherever it has changed, and returns what is to replace it."""
        pairs = ((row, getattr(old, part), getattr(new, part)) for row, old, new in changes)
        changed = [(row, old, new) for row, old, new in pairs if old != new]
        if emptied := [row for row, old, _ in changed if old]:
            model.objects.filter(sheet__in=emptied).delete()
        return [(row, new) for row, _, new in changed if new]

    KeptVocation.objects.bulk_create(
        KeptVocation(sheet=row, **KeptVocation.columns(vocation))
        for row, vocation in afresh(KeptVocation, "kept_vocation")
    )
    SpecializationRow.objects.bulk_create(
        SpecializationRow(sheet_id=row.pk, **_blank_for_none(each))
        for row, specializations in afresh(SpecializationRow, "specializations")
        for each in specializations
    )
    AdvantageRow.objects.bulk_create(
        AdvantageRow(sheet_id=row.pk, **vars(each))
        for row, advantages in afresh(AdvantageRow, "advantages")
        for each in advantages
    )
    _add_gear([(row, item) for row, gear in afresh(ItemRow, "gear") for item in gear])
    _write_ledgers(changes)


def _columns(sheet: Sheet) -> dict[str, object]:
    return {
        **{function.value: sheet.rank(function) for function in Function},
        **{condition.value: condition in sheet.conditions for condition in Condition},
        "vocation": sheet.vocation,
        "job_pool": sheet.pools.job if sheet.pools else None,
        "other_pool": sheet.pools.otherwise if sheet.pools else None,
    }


def _blank_for_none(value: Specialization | Purchase) -> dict[str, Any]:
    return {name: "" if held is None else held for name, held in vars(value).items()}


def _add_gear(gear: Sequence[tuple[SheetRow, Item]]) -> None:
    items = ItemRow.objects.bulk_create(
        ItemRow(sheet=row, name=item.name, combat=item.combat, link=item.link, given=item.given)
        for row, item in gear
    )
    PropertyRow.objects.bulk_create(
        PropertyRow(item_id=stored.pk, **vars(each))
        for stored, (_, item) in zip(items, gear, strict=True)
        for each in item.properties
    )


def _write_ledgers(changes: Sequence[Change]) -> None:
    """One that has only grown keeps its rows."""
    altered = [row for row, old, new in changes if new.ledger[: len(old.ledger)] != old.ledger]
    if altered:
        LedgerRow.objects.filter(sheet__in=altered).delete()
    LedgerRow.objects.bulk_create(
        LedgerRow(
            sheet_id=row.pk,
            amount=line.amount,
            note=line.note,
            undone=line.undone,
            lost=line.lost,
            **(_blank_for_none(line.purchase) if line.purchase else {}),
        )
        for row, old, new in changes
        for line in new.ledger[0 if row in altered else len(old.ledger) :]
    )
