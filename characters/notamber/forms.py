"""The quick NPC and the campaign's settings."""

from collections.abc import Mapping
from typing import Any

from characters.models import Character
from characters.notamber import rules, store
from characters.systems import NpcForm
from rpgtools.web.forms import OneOf, Stepper, Toggle, with_note
from rpgtools.web.merging import MergingForm

TIER_CHIPS = [(tier, with_note(f"Tier {tier}", who)) for tier, who in rules.TIERS.items()]


class QuickForm(NpcForm):
    tier = OneOf("Tier", TIER_CHIPS, initial=rules.USUAL_TIER)
    ready_made_help = (
        "They take any name, tier and number that you chose above, and keep as many descriptors "
        "as that tier allows."
    )

    def clean_tier(self) -> int:
        return int(self.cleaned_data["tier"] or rules.USUAL_TIER)

    def fill(self, npc: Character) -> None:
        store.save(npc, rules.Sheet(tier=self.cleaned_data["tier"]))

    def adapt(self, ready_made: Mapping[str, Any]) -> Mapping[str, Any]:
        tier = self.cleaned_data["tier"]
        descriptors = ready_made["descriptors"][:tier]
        moves = [m for m in ready_made["moves"] if set(m["descriptors"]) <= set(descriptors)]
        return {**ready_made, "tier": tier, "descriptors": descriptors, "moves": moves}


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
        help_text="The twist roll may follow a failure too. It never makes it a success.",
    )
    meeting_succeeds = Toggle(
        "Meeting a difficulty succeeds",
        help_text="Our ruling: without this, equal numbers are evenly matched, and you decide.",
    )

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
