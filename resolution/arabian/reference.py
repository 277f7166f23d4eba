"""The rules reference. Every number on it comes from the rules code."""

from characters.arabian.campaign_rules import lists_of, settings_of
from characters.arabian.rules import build, conditions, house
from characters.arabian.rules.sheet import Advantage, AdvantageType, Function, Scale
from resolution.arabian.rules import dice, odds, outcome, recovery
from rpgtools.campaigns.models import Campaign
from rpgtools.chances import a_chance, percentage
from rpgtools.text import listed
from rpgtools.web.pages import Widget

POOLS_SHOWN = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12)


def reference(campaign: Campaign | None) -> Widget:
    settings, lists = settings_of(campaign), lists_of(campaign)
    targets = [(target.name, target.at(settings.tier)) for target in lists.targets]

    def chance(pool: int, needed: int) -> str:
        return percentage(odds.chance(dice.limit(pool), needed, exploding=settings.exploding))

    context = {
        "in_campaign": campaign is not None,
        "settings": settings,
        "lists": lists,
        "build": build,
        "dice": dice,
        "functions": listed(function.label for function in Function),
        "specializations": [(f.label, names) for f, names in lists.specializations.items()],
        "authors_own": listed(sorted(house.NAMED_IN_THE_TEXT)),
        "advantage_dice": {t.value: Advantage("", t, Scale.MINOR).dice for t in AdvantageType},
        "targets": targets,
        "odds": [(pool, [chance(pool, needed) for _, needed in targets]) for pool in POOLS_SHOWN],
        "conditions": [
            (condition.label, conditions.describe(condition, settings.tier), effect)
            for condition, effect in conditions.EFFECTS.items()
        ],
        "per_tier": conditions.dice_lost(conditions.WOUNDS[0], 2)
        - conditions.dice_lost(conditions.WOUNDS[0], 1),
        "last_tier": conditions.LAST_TIER_WITH_PENALTIES,
        "to_shed": conditions.SUCCESSES_TO_SHED,
        "on_one_die": a_chance(
            odds.chance(dice.limit(1), conditions.SUCCESSES_TO_SHED, exploding=settings.exploding)
        ),
        "treatment": f"{recovery.TREATMENT_FUNCTION.label} ({recovery.TREATMENT_SPECIALIZATION})",
        "rest_lifts": listed(condition.label for condition in recovery.LIFTED_BY_REST),
        "wounds": [
            (wound.label, step * outcome.MARGIN_PER_WOUND + 1)
            for step, wound in enumerate(conditions.WOUNDS)
        ],
        "grades": house.NPC_GRADES,
        "award": house.SUGGESTED_AWARD,
    }
    return Widget("resolution/arabian/reference.html", context)
