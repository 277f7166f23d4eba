"""One form for each kind of entry in a campaign's lists."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, ClassVar

from django import forms

from characters.arabian.campaign_rules import item_of, lists_of
from characters.arabian.forms.fields import (
    check_names,
    names_in,
    properties_in,
)
from characters.arabian.forms.gear import item_fields
from characters.arabian.models import ListedItem, ListedSpecialization, ListedTarget, ListedVocation
from characters.arabian.rules.build import MOST_VOCATION_SPECIALIZATIONS
from characters.arabian.rules.house import Rename
from characters.arabian.rules.relisting import FIXED, renames_between
from characters.arabian.rules.sheet import (
    HIGHEST_RANK,
    MOST_OF_A_KIND,
    NOTE_LENGTH,
    Function,
    Sheet,
    folded,
    same,
)
from rpgtools import limits
from rpgtools.campaigns.models import Campaign
from rpgtools.refusal import Refusal
from rpgtools.web.forms import OneOf, Stepper, Text
from rpgtools.web.merging import MergingForm

Data = Mapping[str, Any] | None


class EntryForm(MergingForm):
    model: ClassVar[Any]
    noun: ClassVar[str]
    needs_one: ClassVar[bool] = False  # play would stop if the list were empty
    row: Any

    def __init__(self, campaign: Campaign, row: Any, data: Data = None) -> None:
        self.lists, self.row = lists_of(campaign), row
        self.renames: list[Rename] = []
        super().__init__(data)

    @property
    def siblings(self) -> Any:
        return self.model.objects.filter(rules=self.row.rules_id).exclude(pk=self.row.pk)

    @property
    def why_kept(self) -> str:
        """The reason that this entry cannot be removed, if there is one."""
        if self.needs_one and not self.siblings.exists():
            return f"A campaign needs at least one {self.noun}; add another first."
        return ""

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.row.name and any(same(name, other.name) for other in self.siblings):
            raise forms.ValidationError(f"{name} is on the lists already; choose another name.")
        return name

    def save(self, renames: list[Rename]) -> None:
        """A new entry is saved whole or not at all. An old one keeps each valid edit."""
        self.renames = renames
        if self.row.pk:
            self.merge()
        elif self.is_valid():
            self.store(dict(self.cleaned_data))

    def remove(self) -> None:
        if self.why_kept:
            raise Refusal(self.why_kept)
        self.row.delete()

    def store(self, changes: dict[str, Any]) -> None:
        for name, value in changes.items():
            setattr(self.row, name, value)
        self.row.save()


class SpecializationForm(EntryForm):
    model, noun = ListedSpecialization, "Specialization"
    name = Text("Name", required=True)
    function = OneOf("Function", Function.choices(), required=True)

    @property
    def why_kept(self) -> str:
        fixed = self.row.name in FIXED
        return f"Recovery rolls use {self.row.name}, so it stays as it is." if fixed else ""

    def clean(self) -> None:
        if self.why_kept:
            for name in self.changed_data:
                self.add_error(name, self.why_kept)

    def store(self, changes: dict[str, Any]) -> None:
        if self.row.pk and "name" in changes:
            self.renames.append(Rename(self.row.name, changes["name"]))
        super().store(changes)


class VocationForm(EntryForm):
    model, noun, needs_one = ListedVocation, "Vocation", True
    name = Text("Name", required=True)
    perk = Text("Perk", NOTE_LENGTH, help_text="Standing in some circle, or a roll waived.")
    skills = Text(
        "Its Specializations",
        limits.MESSAGE,
        rows=2,
        help_text="Separate them with commas. Type a new name in an old one’s place to rename it.",
    )
    starts_with = Stepper("How many to start", 0, MOST_VOCATION_SPECIALIZATIONS, required=True)
    combat_points = Stepper("Combat points", 0, HIGHEST_RANK, required=True)
    non_combat_points = Stepper("Non-combat points", 0, HIGHEST_RANK, required=True)
    free_points = Stepper("Free points", 0, HIGHEST_RANK, required=True)
    extra_major = Stepper("Extra Major Advantages", 0, 3, required=True)
    extra_minor = Stepper("Extra Minor Advantages", 0, 3, required=True)

    def stored(self) -> dict[str, Any]:
        names = [each.name for each in self.row.specializations.all()] if self.row.pk else []
        columns = {name: getattr(self.row, name) for name in self.fields if name != "skills"}
        return columns | {"skills": ", ".join(names)}

    def clean_skills(self) -> str:
        names = names_in(self.cleaned_data["skills"].replace("\n", ","))
        check_names(names, MOST_OF_A_KIND)
        for name in names:
            if function := self.lists.function_of(name):
                message = f"{name} belongs to {function.label}; a Vocation’s must be its own."
                raise forms.ValidationError(message)
        spellings = {folded(name): name for name in self._of_other_vocations()}
        return ", ".join(spellings.get(folded(name), name) for name in names)

    def clean(self) -> None:
        skills, needed = self.cleaned_data.get("skills"), self.cleaned_data.get("starts_with", 0)
        if skills is not None and len(names_in(skills)) < needed:
            self.add_error("skills", f"List at least the {needed} that a character starts with.")
            self.add_error("starts_with", "This can’t be more than the Specializations listed.")

    def store(self, changes: dict[str, Any]) -> None:
        if self.row.pk and "name" in changes:
            self.renames.append(Rename(self.row.name, changes["name"], of_vocation=True))
        super().store({name: value for name, value in changes.items() if name != "skills"})
        if "skills" in changes:
            others, had = self._of_other_vocations(), names_in(self.theirs["skills"])
            for old, new in renames_between(had, names_in(changes["skills"])).items():
                self.renames.append(
                    Rename(old, new, only_for=self.row.name if old in others else "")
                )
            self.row.specializations.all().delete()
            for name in names_in(changes["skills"]):
                self.row.specializations.create(rules=self.row.rules, name=name)

    def _of_other_vocations(self) -> list[str]:
        theirs = ListedSpecialization.objects.filter(vocation__in=self.siblings)
        return list(theirs.values_list("name", flat=True))


class GearForm(EntryForm):
    model, noun = ListedItem, "item"

    def build(self) -> None:
        self.fields |= item_fields(self.lists, Sheet(), self.row.link)
        self.fields["name"].required = True

    def stored(self) -> dict[str, Any]:
        properties = item_of(self.row).properties if self.row.pk else ()
        columns = {name: getattr(self.row, name) for name in ("name", "combat", "link")}
        return columns | {"properties": ", ".join(map(str, properties))}

    def clean_properties(self) -> str:
        if not properties_in(self.cleaned_data["properties"]):
            raise forms.ValidationError("An item needs at least one property, such as Sturdy.")
        return str(self.cleaned_data["properties"])

    def store(self, changes: dict[str, Any]) -> None:
        super().store({name: value for name, value in changes.items() if name != "properties"})
        if "properties" in changes:
            self.row.properties.all().delete()
            for each in properties_in(changes["properties"]):
                self.row.properties.create(**asdict(each))


class TargetForm(EntryForm):
    model, noun, needs_one = ListedTarget, "target", True
    name = Text("Name", required=True)
    successes = Stepper(
        "Successes at tier 1", 1, HIGHEST_RANK, required=True, help_text="Each tier adds one."
    )


ENTRY_FORMS: dict[str, type[EntryForm]] = {
    "specializations": SpecializationForm,
    "vocations": VocationForm,
    "gear": GearForm,
    "targets": TargetForm,
}


def _cost(label: str) -> Stepper:
    return Stepper(label, 0, 50, required=True)


class CostsForm(MergingForm):
    new_specialization = _cost("New Specialization")
    specialization_per_rank = _cost("Specialization, × new rank")
    vocation_per_rank = _cost("Vocation’s, × new rank")
    function_per_rank = _cost("Function, × new rank")
    minor_advantage = _cost("Minor Advantage")
    major_advantage = _cost("Major Advantage")
    equipment_point = _cost("Equipment point")
