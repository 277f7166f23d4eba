"""The campaign's settings, and what a change of tier would do."""

from collections.abc import Sequence
from typing import Any

from characters.arabian.campaign_rules import lists_of, settings_of
from characters.arabian.rules.conditions import counting, dice_lost
from characters.arabian.rules.house import MOST_ITEMS_PER_ROLL, TIERS
from characters.arabian.rules.sheet import Condition
from characters.arabian.store import sheet_of
from characters.models import Character
from rpgtools.campaigns.models import Campaign
from rpgtools.web.forms import OneOf, Stepper, Toggle
from rpgtools.web.merging import MergingForm


class SettingsForm(MergingForm):
    tier = OneOf(
        "Tier of play",
        [(str(tier), f"Tier {tier}") for tier in TIERS],
        required=True,
        help_text="Tiers 2 and 3 each make every condition two dice worse. "
        "House rule: each tier, the optional fourth too, raises targets by one.",
    )
    exploding = Toggle(
        "Exploding 6s", help_text="Roll one more die for every 6, added dice included."
    )
    tactics = Toggle(
        "Tactics points",
        help_text="Each 4 gives a point. House rule: a point buys a flourish on that roll.",
    )
    penalties_on_recovery = Toggle(
        "Penalties apply to recovery rolls",
        help_text="As written they do, which leaves a Dying character almost no chance. "
        "Lifting them is a house rule.",
    )
    items_per_roll = Stepper(
        "Items in one roll",
        1,
        MOST_ITEMS_PER_ROLL,
        required=True,
        help_text="House rule: one, unless you allow more.",
    )
    attacks_need_gm = Toggle(
        "Players’ attacks wait for the GM",
        help_text="House rule: otherwise, during rounds, a player’s one Major Action against an "
        "NPC in the scene is rolled at once.",
    )

    def stored(self) -> dict[str, Any]:
        values = super().stored()
        return values | {"tier": str(values["tier"])}

    def store(self, changes: dict[str, Any]) -> None:
        super().store({name: int(v) if name == "tier" else v for name, v in changes.items()})


def tier_effects(campaign: Campaign, tier: int, cast: Sequence[Character]) -> list[str]:
    was = settings_of(campaign).tier

    def moved(condition: Condition) -> str:
        return f"−{dice_lost(condition, was)} → −{dice_lost(condition, tier)}"

    targets = (f"{t.name} {t.at(was)} → {t.at(tier)}" for t in lists_of(campaign).targets)
    effects = [f"Targets: {', '.join(targets)}."]
    if dice_lost(Condition.TIRED, was) == dice_lost(Condition.TIRED, tier):
        return [*effects, "Conditions stay as they are."]
    effects.append(
        f"Conditions: Injured {moved(Condition.INJURED)}, Dying {moved(Condition.DYING)}, "
        f"each of the others {moved(Condition.TIRED)}."
    )
    for character in cast:
        if marked := counting(sheet_of(character).conditions):
            effects.append(f"{character}: {', '.join(f'{c.label} {moved(c)}' for c in marked)}.")
    return effects
