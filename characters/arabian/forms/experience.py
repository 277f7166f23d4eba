"""Awarding experience, and everything that it can buy."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from characters.arabian.forms.fields import (
    LinkedSpecialization,
    properties_field,
    properties_in,
    short_id,
    why_not_add,
)
from characters.arabian.rules import advancement
from characters.arabian.rules.advancement import Offer
from characters.arabian.rules.house import SUGGESTED_AWARD, Lists
from characters.arabian.rules.sheet import (
    NOTE_LENGTH,
    AdvantageType,
    Function,
    Item,
    Purchase,
    PurchaseKind,
    Scale,
    Sheet,
)
from characters.models import Character
from rpgtools.web.forms import OneOf, SomeOf, Stepper, Text, Toggle, with_note
from rpgtools.web.shown import Facts

Data = Mapping[str, Any] | None


class AwardForm(forms.Form):
    amount = Stepper(
        "Experience each",
        1,
        100,
        required=True,
        initial=SUGGESTED_AWARD,
        help_text=f"House rule: about {SUGGESTED_AWARD} for a game session.",
    )
    note = Text("What for", NOTE_LENGTH, placeholder="Optional")

    def __init__(self, cast: Sequence[Character], data: Data = None) -> None:
        super().__init__(data, prefix="award")
        party = [each for each in cast if not each.is_npc]
        npcs = [each for each in cast if each.is_npc]
        # NPCs seldom earn any, and a crowd of them would push the button off the screen.
        self.unfolded = len(party) or len(npcs)
        self.folded = [each.uid for each in npcs] if party else []
        self.fields["who"] = SomeOf(
            "Who earns it",
            [(each.uid, str(each)) for each in (*party, *npcs)],
            required=True,
            initial=[each.uid for each in party],
            error_messages={"required": "Choose at least one character."},
        )

    @property
    def chose_an_npc(self) -> bool:
        return not set(self.folded).isdisjoint(self["who"].value() or ())


class Shop:
    """The purchases on offer. Each key names a rank, so an outdated page buys no other."""

    def __init__(self, sheet: Sheet, lists: Lists) -> None:
        self.sheet, self.lists = sheet, lists
        self.by_key: dict[str, Offer] = {}
        self.functions = [
            self._offer(Purchase(PurchaseKind.FUNCTION, function=f)) for f in Function
        ]
        self.raises = [self._skill(each.name, each.function) for each in sheet.specializations]
        self.gear = [
            self._offer(equipment_point(item, each.name))
            for item in sheet.gear
            for each in item.properties
        ]
        vocation = lists.vocation(sheet.vocation)
        groups: list[tuple[str, Function | None, Sequence[str]]] = [
            *((f.label, f, lists.specializations[f]) for f in Function),
            (sheet.vocation, None, vocation.specializations if vocation else ()),
        ]
        self.new = []
        for label, function, names in groups:
            offers = [self._skill(n, function) for n in names if not sheet.specialization(n)]
            if allowed := [(key, offer) for key, offer in offers if not offer.barred]:
                self.new.append((label, allowed))

    def _skill(self, name: str, function: Function | None) -> tuple[str, Offer]:
        return self._offer(
            Purchase(
                PurchaseKind.SPECIALIZATION if function else PurchaseKind.VOCATION, name, function
            )
        )

    def _offer(self, purchase: Purchase) -> tuple[str, Offer]:
        offer = advancement.offer(self.sheet, purchase, self.lists)
        key = short_id(purchase.kind.value, offer.label)
        self.by_key[key] = offer
        return key, offer


def price(cost: int) -> Facts:
    return {"Price": cost}


def equipment_point(item: Item, name: str) -> Purchase:
    return Purchase(PurchaseKind.GEAR, name, item=item.name, combat=item.combat, link=item.link)


class PurchaseForm(forms.Form):
    """Something that the player has to name before buying it."""

    def __init__(self, sheet: Sheet, lists: Lists, data: Data = None) -> None:
        super().__init__(data)
        self.sheet, self.lists = sheet, lists
        self.build()

    def build(self) -> None:
        """Add the fields that depend on the sheet or the prices."""

    def purchases(self) -> list[Purchase]:
        raise NotImplementedError

    @property
    def prices(self) -> Facts:
        return price(self.lists.costs.equipment_point)

    def clean(self) -> None:
        if self.errors:
            return
        offers = [advancement.offer(self.sheet, each, self.lists) for each in self.purchases()]
        cost = sum(offer.cost for offer in offers)
        if len(offers) > 1 and (short := cost - self.sheet.experience) > 0:
            self.add_error("name", f"That costs {cost} experience in all; earn {short} more first.")
        elif reason := offers[0].refusal:
            self.add_error("name", reason)


class InventionForm(PurchaseForm):
    prefix = "invention"
    name = Text("Name of your Specialization", required=True, placeholder="Falconry")
    function = OneOf("Its Function", Function.choices(), required=True)

    @property
    def prices(self) -> Facts:
        return price(self.lists.costs.new_specialization)

    def purchases(self) -> list[Purchase]:
        name = self.lists.spelling(self.cleaned_data["name"])
        return [
            Purchase(PurchaseKind.SPECIALIZATION, name, Function(self.cleaned_data["function"]))
        ]

    def clean(self) -> None:
        if not self.errors and self.sheet.specialization(self.cleaned_data["name"]):
            self.add_error("name", "That is on the sheet already; raise it instead.")
        super().clean()


class AdvantageForm(PurchaseForm):
    prefix = "advantage"
    name = Text("Name of the Advantage", required=True)
    type = OneOf("Type", AdvantageType.choices(), required=True, initial="passive")

    def build(self) -> None:
        costs = self.lists.costs
        prices = {Scale.MINOR: costs.minor_advantage, Scale.MAJOR: costs.major_advantage}
        options = [(s.value, with_note(s.label, f"costs {cost}")) for s, cost in prices.items()]
        self.fields["scale"] = OneOf("Scale", options, required=True, initial="minor")

    @property
    def prices(self) -> Facts:
        costs = self.lists.costs
        return {"Minor price": costs.minor_advantage, "Major price": costs.major_advantage}

    def purchases(self) -> list[Purchase]:
        name, kind, scale = (self.cleaned_data[key] for key in ("name", "type", "scale"))
        return [
            Purchase(PurchaseKind.ADVANTAGE, name, type=AdvantageType(kind), scale=Scale(scale))
        ]


class GearForm(PurchaseForm):
    """Buys an equipment point for each rank of each property that is typed."""

    typed_in: str

    def item_to_improve(self) -> Item:
        raise NotImplementedError

    def purchases(self) -> list[Purchase]:
        item, typed = self.item_to_improve(), properties_in(self.cleaned_data[self.typed_in])
        return [equipment_point(item, each.name) for each in typed for _ in range(each.rank)]

    def clean(self) -> None:
        if self.errors:
            return
        typed = properties_in(self.cleaned_data[self.typed_in])
        if why_not := why_not_add(self.item_to_improve(), typed):
            self.add_error(self.typed_in, why_not)
        super().clean()


class PropertyForm(GearForm):
    prefix, typed_in = "property", "name"
    name = properties_field("New properties", required=True)

    def build(self) -> None:
        options = [(item.name, item.name) for item in self.sheet.gear]
        self.fields["item"] = OneOf("For which item", options, required=True)

    def item_to_improve(self) -> Item:
        item = self.sheet.item(self.cleaned_data["item"])
        assert item
        return item


class NewItemForm(GearForm):
    prefix, typed_in = "item", "first"
    name = Text("Item name", required=True, placeholder="Grappling hook")
    first = properties_field("Its properties", required=True)
    combat = Toggle("For combat")

    def build(self) -> None:
        self.fields["link"] = LinkedSpecialization(self.lists, self.sheet)

    def item_to_improve(self) -> Item:
        values = self.cleaned_data
        return Item(values["name"], values["combat"], values["link"])

    def clean(self) -> None:
        if not self.errors and self.sheet.item(self.cleaned_data["name"]):
            self.add_error("name", "There is an item of that name already; call this one another.")
        super().clean()


PURCHASE_FORMS: dict[str, type[PurchaseForm]] = {
    "invention": InventionForm,
    "advantage": AdvantageForm,
    "property": PropertyForm,
    "item": NewItemForm,
}
