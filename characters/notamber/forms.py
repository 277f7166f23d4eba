"""The builder's steps, the quick NPC and the campaign's settings."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html

from characters.models import Character
from characters.notamber import rules, store
from characters.notamber.models import Build, Phrase
from characters.notamber.rules import Stat, counted
from characters.systems import NpcForm, StepForm
from rpgtools.campaigns.models import Campaign
from rpgtools.forms import MergingForm, OneOf, Stepper, Text, Toggle

TIER_CHIPS = [
    (tier, format_html("Tier {} <small>{}</small>", tier, who)) for tier, who in rules.TIERS.items()
]


class StatsForm(StepForm):
    def build(self) -> None:
        self.row = self.character.notamber_build
        self.options = store.options(self.character.campaign)
        floor = 0 if self.character.is_npc else rules.STARTING_STAT
        for stat in Stat:
            self.fields[stat.value] = Stepper(
                stat.label, floor, rules.MAX_STAT, required=True, help_text=stat.covers
            )

    def counter(self) -> str:
        if self.character.is_npc:
            return "No budget"
        left = self.options.points - store.load(self.character).spent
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
        return f"Descriptors add up to {sum(store.load(self.character).bonuses)}"


class PhrasesForm(StepForm):
    """Numbered lines of text. Every line has a field, so that none is ever lost to another tab."""

    kind: Phrase.Kind
    most: int

    def build(self) -> None:
        self.sheet = store.load(self.character)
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
    kind, most = Phrase.Kind.DESCRIPTOR, rules.MAX_DESCRIPTORS

    def build(self) -> None:
        super().build()
        self.allowed = rules.DESCRIPTORS if self.sheet.tier is None else self.sheet.tier
        offered = store.options(self.character.campaign).bad_stuff and not self.character.is_npc
        self.places["bad_stuff"] = (Phrase.Kind.BAD_STUFF, 1)
        self.shows_bad_stuff = offered or bool(self.sheet.bad_stuff)
        self.fields["bad_stuff"] = Text(
            "Bad Stuff",
            rules.MAX_PHRASE,
            help_text="An optional fourth descriptor. It adds like the others, but using it "
            "invites a roll, and it takes the blame for a bad one.",
        )

    def shown(self) -> list[forms.BoundField]:
        return self.lines(at_least=self.allowed)

    def counter(self) -> str:
        return f"Descriptors: {len(self.sheet.descriptors)} of {self.allowed}"


class PowersForm(PhrasesForm):
    kind, most = Phrase.Kind.POWER, rules.MAX_POWERS

    def shown(self) -> list[forms.BoundField]:
        return self.lines(spare=1)

    def counter(self) -> str:
        return counted(len(self.sheet.powers), "power") if self.sheet.powers else "No powers"


class QuickForm(NpcForm):
    tier = OneOf("Tier", TIER_CHIPS, initial=rules.USUAL_TIER)

    def fill(self, npc: Character) -> None:
        tier = int(self.cleaned_data["tier"] or rules.USUAL_TIER)
        Build.objects.filter(character=npc).update(tier=tier)


class SettingsForm(MergingForm):
    points = Stepper(
        "Stat points to spend",
        0,
        rules.MAX_POINTS,
        required=True,
        help_text=f"On top of {rules.STARTING_STAT} in each stat. The game gives {rules.POINTS}.",
    )
    capped = Toggle("Cap each stat", help_text="A house rule. The game has no cap.")
    cap = Stepper(
        "Highest stat",
        rules.STARTING_STAT,
        rules.MAX_STAT,
        required=True,
        help_text="Applies only while the cap is on.",
    )
    bad_stuff = Toggle(
        "Bad Stuff", help_text="A character may take a fourth descriptor that invites trouble."
    )
    roll_on_failure = Toggle(
        "Roll for all the good stuff",
        help_text="You may also call the twist roll on a failure, which stays a failure.",
    )
    meeting_succeeds = Toggle(
        "Meeting a difficulty succeeds",
        help_text="Our ruling: without this, equal numbers are evenly matched, and you decide.",
    )

    def __init__(self, campaign: Campaign, data: Mapping[str, Any] | None) -> None:
        self.row = campaign.notamber_settings
        super().__init__(data)

    def clean(self) -> None:
        points, capped, cap = (self.cleaned_data.get(n) for n in ("points", "capped", "cap"))
        if capped and points is not None and cap is not None and cap < rules.lowest_cap(points):
            # Only the fields that were just edited keep this error.
            for name in ("points", "capped", "cap"):
                self.add_error(
                    name,
                    f"Nobody could spend {points} points under a cap of {cap}; raise the cap to "
                    f"{rules.lowest_cap(points)} or give fewer points.",
                )
