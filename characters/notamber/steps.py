"""The builder's steps, for a PC and for an NPC."""

from typing import Any

from django import forms

from characters.notamber import guide, rules, store
from characters.notamber.forms import TIER_CHIPS
from characters.notamber.models import Build, Phrase, PhraseKind
from characters.notamber.rules import Stat
from characters.systems import Step, StepForm
from rpgtools.text import counted
from rpgtools.web.forms import OneOf, Stepper, Text, Toggle


class StatsForm(StepForm):
    def build(self) -> None:
        self.row = self.character.notamber_build
        self.options = store.options(self.character.campaign)
        floor = 0 if self.character.is_npc else rules.STARTING_STAT
        for stat in Stat:
            self.fields[stat.value] = Stepper(
                stat.label, floor, rules.MAX_STAT, required=True, help_text=guide.MEANINGS[stat]
            )

    def counter(self) -> str:
        if self.character.is_npc:
            return "No budget"
        left = self.options.points - store.sheet_of(self.character).spent
        if left:
            return f"{counted(abs(left), 'point')} {'left' if left > 0 else 'over'}"
        return f"All {self.options.points} points spent"


class TierForm(StepForm):
    tier = OneOf("Tier", TIER_CHIPS, required=True)

    def build(self) -> None:
        self.row = self.character.notamber_build

    def clean_tier(self) -> int:
        return int(self.cleaned_data["tier"])

    def counter(self) -> str:
        return f"Descriptors add up to {sum(store.sheet_of(self.character).bonuses)}"


class PhrasesForm(StepForm):
    """Numbered lines of text. Every line has a field, so that none is ever lost to another tab."""

    kind: PhraseKind
    most: int

    def build(self) -> None:
        self.sheet = store.sheet_of(self.character)
        self.places: dict[str, tuple[str, int]] = {}
        for position in range(1, self.most + 1):
            name = f"{self.kind.value}_{position}"
            self.fields[name] = Text(f"{self.kind.label} {position}", rules.MAX_PHRASE)
            self.places[name] = (self.kind, position)

    def stored(self) -> dict[str, Any]:
        rows = Phrase.objects.filter(character=self.character)
        texts = {(row.kind, row.position): row.text for row in rows}
        return {name: texts.get(place, "") for name, place in self.places.items()}

    def store(self, changes: dict[str, Any]) -> None:
        for name, text in changes.items():
            kind, position = self.places[name]
            place: dict[str, Any] = {
                "character": self.character,
                "kind": kind,
                "position": position,
            }
            if text:
                Phrase.objects.update_or_create(**place, defaults={"text": text})
            else:
                Phrase.objects.filter(**place).delete()

    def lines(self, at_least: int = 0, spare: int = 0) -> list[forms.BoundField]:
        lines = [self[name] for name, (kind, _) in self.places.items() if kind == self.kind]
        used = max((number for number, line in enumerate(lines, 1) if line.value()), default=0)
        return lines[: max(at_least, used + spare)]


class DescriptorsForm(PhrasesForm):
    row: Build  # only for an NPC
    kind, most = PhraseKind.DESCRIPTOR, rules.MAX_DESCRIPTORS
    examples, bad_examples = guide.DESCRIPTORS[:8], guide.BAD_STUFF

    def build(self) -> None:
        super().build()
        self.allowed = rules.DESCRIPTORS if self.sheet.tier is None else self.sheet.tier
        offered = store.options(self.character.campaign).bad_stuff and not self.character.is_npc
        self.places["bad_stuff"] = (PhraseKind.BAD_STUFF, 1)
        self.shows_bad_stuff = offered or bool(self.sheet.bad_stuff)
        self.fields["bad_stuff"] = Text(
            "Bad Stuff",
            rules.MAX_PHRASE,
            help_text="An optional fourth descriptor. It adds like the others, but using it "
            "invites a roll, and it takes the blame for a bad one.",
        )
        if self.character.is_npc:
            self.row = self.character.notamber_build
            self.fields["fleshed_out"] = Toggle(
                "Fleshed out",
                help_text="Tick this once all their descriptors are written. From then on only "
                "written ones count, and you choose which apply in each contest.",
            )

    def stored(self) -> dict[str, Any]:
        marked = {"fleshed_out": self.row.fleshed_out} if self.character.is_npc else {}
        return super().stored() | marked

    def store(self, changes: dict[str, Any]) -> None:
        super().store({name: text for name, text in changes.items() if name in self.places})
        if "fleshed_out" in changes:
            self.row.fleshed_out = changes["fleshed_out"]
            self.row.save(update_fields=["fleshed_out"])

    def shown(self) -> list[forms.BoundField]:
        return self.lines(at_least=self.allowed)

    def counter(self) -> str:
        written = f"Descriptors: {len(self.sheet.descriptors)} of {self.allowed}"
        worth = max(self.sheet.descriptor_totals, default=0)
        return f"{written}, worth {worth}" if self.character.is_npc else written


class PowersForm(PhrasesForm):
    kind, most = PhraseKind.POWER, rules.MAX_POWERS
    examples = guide.POWERS

    def shown(self) -> list[forms.BoundField]:
        return self.lines(spare=1)

    def counter(self) -> str:
        return counted(len(self.sheet.powers), "power") if self.sheet.powers else "No powers"


def _step(key: str, form: type[StepForm], help: str) -> Step:
    return Step(key, key.capitalize(), help, form, f"characters/notamber/steps.html#{key}")


POWERS = _step(
    "powers",
    PowersForm,
    "Optional, and agreed with the GM. A power has no number; using one suggests a roll.",
)
PC_STEPS = [
    _step("stats", StatsForm, "An action uses the one stat that fits how you go about it."),
    _step(
        "descriptors",
        DescriptorsForm,
        "Three things that are true of them. One that applies adds 3, two add 5, three add 6.",
    ),
    POWERS,
]
NPC_STEPS = [
    _step(
        "tier",
        TierForm,
        "The tier is how many descriptors they may have, and what the first is worth.",
    ),
    _step(
        "descriptors",
        DescriptorsForm,
        "Write as few as you like. Until they are fleshed out, an NPC has the tier’s full value "
        "at their job.",
    ),
    _step("stats", StatsForm, "Few NPCs have stats. Any that they have add as a PC’s do."),
    POWERS,
]
