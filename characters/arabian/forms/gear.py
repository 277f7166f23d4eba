"""Designing an item, and the builder's gear step."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from characters.arabian import guide, store
from characters.arabian.forms.fields import (
    LinkedSpecialization,
    properties_field,
    properties_in,
    short_id,
    why_not_add,
)
from characters.arabian.forms.steps import BuildStep
from characters.arabian.rules import gear
from characters.arabian.rules.house import Lists
from characters.arabian.rules.ledger import swapped
from characters.arabian.rules.sheet import (
    HIGHEST_RANK,
    MOST_OF_A_KIND,
    Item,
    Property,
    Sheet,
    named,
)
from rpgtools.web.forms import Stepper, Text, Toggle


def item_fields(lists: Lists, sheet: Sheet, link: str = "") -> dict[str, forms.Field]:
    """What item_fields.html draws."""
    return {
        "name": Text("Item name", placeholder="Grappling hook"),
        "properties": properties_field(),
        "combat": Toggle("For combat"),
        "link": LinkedSpecialization(lists, sheet, link),
    }


def designed_item(form: forms.Form) -> Item | None:
    """The item described in a form's `item_fields`, or None after adding the error to the form."""
    form.is_valid()
    values = form.cleaned_data
    if values.get("name") == "":
        form.add_error("name", "Name the item.")
    if values.get("properties") is not None and not properties_in(values["properties"]):
        form.add_error("properties", "An item needs at least one property, such as Sturdy.")
    if any(map(form.has_error, ("name", "properties", "link"))):
        return None
    properties = properties_in(values["properties"])
    return Item(values["name"], values["combat"], values["link"], properties)


class ItemForm(forms.Form):
    def __init__(self, lists: Lists, sheet: Sheet, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.fields |= item_fields(lists, sheet)


class GearStep(BuildStep):
    """An item's fields are named after it, so that removing another item does not shift them."""

    item_examples, property_examples = guide.ITEMS, guide.PROPERTIES

    def build(self) -> None:
        self.fields |= item_fields(self.lists, self.start)
        for item in self._paid:
            self.fields |= {
                _field("combat", item): Toggle("For combat"),
                _field("link", item): LinkedSpecialization(self.lists, self.start, item.link),
                _field("more", item): properties_field("Another property", help_text=""),
            }
            for each in item.properties:
                self.fields[_rank(item, each)] = Stepper(each.name, 0, HIGHEST_RANK, required=True)

    @property
    def _paid(self) -> list[Item]:
        return [item for item in self.start.gear if not item.given]

    @property
    def budget(self) -> gear.Budget | None:
        return gear.budget(self.start.gear, self.terms) if self.terms else None

    @property
    def catalogue(self) -> list[tuple[Item, bool, str]]:
        """Each listed item, whether the character is trained with it, and its id if carried."""
        carried = {item.name: short_id(item.name) for item in self._paid}
        return [
            (item, self.start.trained_with(item), carried.get(item.name, ""))
            for item in self.lists.gear
        ]

    @property
    def cards(self) -> list[dict[str, Any]]:
        return [
            {
                "item": item,
                "key": short_id(item.name),
                "trained": self.start.trained_with(item),
                "ranks": [self[_rank(item, each)] for each in item.properties],
                **{part: self[_field(part, item)] for part in ("combat", "link", "more")},
            }
            for item in self._paid
        ]

    def stored(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for item in self._paid:
            values |= {_field("combat", item): item.combat, _field("link", item): item.link}
            values |= {_rank(item, each): each.rank for each in item.properties}
        return values

    def store(self, changes: dict[str, Any]) -> None:
        def edited(item: Item) -> Item:
            ranked = (replace(p, rank=changes.get(_rank(item, p), p.rank)) for p in item.properties)
            return replace(
                item,
                combat=changes.get(_field("combat", item), item.combat),
                link=changes.get(_field("link", item), item.link),
                properties=tuple(each for each in ranked if each.rank),
            )

        self.save(gear=tuple(map(edited, self.start.gear)))

    def press(self, verb: str, argument: str) -> None:
        item = next((each for each in self._paid if short_id(each.name) == argument), None)
        if verb == "add":
            self._add(named(self.lists.gear, argument))
        elif verb == "design":
            self._add(designed_item(self))
        elif verb == "remove" and item:
            self.save(gear=swapped(self.start.gear, item, None))
        elif verb == "property" and item:
            self._add_property(item, _field("more", item))

    def counter(self) -> str:
        if not (budget := self.budget):
            return "No Vocation, so no points yet"
        spent, kind = budget.spent, ""
        if not budget.over:
            return f"{spent} of {budget.total} points"
        if spent - budget.total < budget.over:  # points that are kept for the other kind lie unused
            combat = budget.on_combat > budget.combat_used
            spent = budget.on_combat if combat else budget.on_non_combat
            kind = " for combat gear" if combat else " for non-combat gear"
        return f"{spent} of {spent - budget.over} points{kind}, {budget.over} over"

    def _add(self, item: Item | None) -> None:
        if len(store.sheet_of(self.character).gear) >= MOST_OF_A_KIND:
            self.add_error(None, f"A character carries {MOST_OF_A_KIND} items at most.")
        elif item:
            self.save(gear=gear.with_item(self.start.gear, item))

    def _add_property(self, item: Item, field: str) -> None:
        if self.has_error(field):
            return
        more = properties_in(self.cleaned_data[field])
        if why_not := why_not_add(item, more):
            self.add_error(field, why_not)
        else:
            better = replace(item, properties=(*item.properties, *more))
            self.save(gear=swapped(self.start.gear, item, better))


def _field(part: str, item: Item) -> str:
    return f"{part}-{short_id(item.name)}"


def _rank(item: Item, each: Property) -> str:
    return f"rank-{short_id(item.name, each.name)}"
