"""Each side's pool. The preview, the odds and the roll all read these."""

from dataclasses import dataclass, replace

from characters.arabian.campaign_rules import lists_of, settings_of
from characters.arabian.rules.conditions import SUCCESSES_TO_SHED
from characters.arabian.rules.house import Settings
from characters.arabian.rules.sheet import Condition, Function
from characters.arabian.store import sheet_of
from characters.models import Character
from characters.visibility import sheet_is_open
from resolution.arabian import remedies
from resolution.arabian.remedies import Remedy
from resolution.arabian.rules import odds, pool
from resolution.arabian.rules.dice import RuleError, check_faces
from resolution.arabian.rules.pool import Choice, Pool
from resolution.arabian.spec import Choices, Shed, Side, Spec, Target, is_opposed
from rpgtools.campaigns.models import Campaign

NOTHING_TO_SHED = "That condition is gone, or a worse wound must come off first."


@dataclass(frozen=True)
class Roller:
    """One side, with what its choices come to on its sheet as that is now."""

    character: Character
    choices: Choices
    settings: Settings
    needed: int | None  # the successes that meet the target, once there is one
    remedy: Remedy | None = None
    choice: Choice | None = None  # once a Function is chosen
    pool: Pool | None = None  # once that is within the rules
    error: RuleError | None = None

    @property
    def function(self) -> Function | None:
        return self.choice.function if self.choice else None

    @property
    def attacks(self) -> bool:
        return self.choices.aim is not None

    @property
    def aimed_for(self) -> Condition | None:
        return self.choices.aim if isinstance(self.choices.aim, Condition) else None

    @property
    def chance(self) -> float | None:
        """Of meeting the target, which may be hidden: the caller decides who is told."""
        if self.pool is None or self.needed is None:
            return None
        return odds.chance(self.pool.hand, self.needed, exploding=self.settings.exploding)


def named_targets(campaign: Campaign) -> dict[str, Target]:
    """The campaign's list, at its tier of play."""
    tier = settings_of(campaign).tier
    return {each.name: Target(each.at(tier), each.name) for each in lists_of(campaign).targets}


def needed(spec: Spec) -> int | None:
    against = spec.terms.against
    if isinstance(against, Shed):
        return SUCCESSES_TO_SHED
    return against.successes if isinstance(against, Target) else None


def roller(spec: Spec, side: Side) -> Roller:
    chosen, against = side.choices, spec.terms.against
    if not is_opposed(spec):
        chosen = replace(chosen, function=None, aim=None)
    found = Roller(side.character, chosen, settings_of(spec.campaign), needed(spec))
    function = chosen.function or spec.terms.function
    if isinstance(against, Shed):
        if (remedy := remedies.find(side.character, against)) is None:
            return replace(found, error=RuleError(NOTHING_TO_SHED))
        found, function = replace(found, remedy=remedy), remedy.function
    return _with_pool(found, function) if function else found


def _with_pool(roller: Roller, function: Function) -> Roller:
    chosen, remedy = roller.choices, roller.remedy
    choice = Choice(
        function,
        specializations=chosen.specializations,
        gear=chosen.gear,
        advantages=chosen.advantages,
        circumstance=chosen.circumstance,
        at_job=remedy is None if chosen.at_job is None else chosen.at_job,
    )
    items = max(roller.settings.items_per_roll, chosen.items_allowed)
    settings, sheet = replace(roller.settings, items_per_roll=items), sheet_of(roller.character)
    roller = replace(roller, choice=choice)
    try:
        built = remedy.pool(settings, choice) if remedy else pool.build(sheet, choice, settings)
        roller = replace(roller, pool=built)
        if chosen.faces:
            check_faces(built.hand, chosen.faces, exploding=settings.exploding)
    except RuleError as error:
        return replace(roller, error=error)
    return roller


def duel(side: Roller, other: Roller) -> odds.Opposed | None:
    if side.pool is None or other.pool is None:
        return None
    return odds.opposed(side.pool.hand, other.pool.hand, exploding=side.settings.exploding)


def pool_is_open(side: Roller) -> bool:
    """Whether every player may know this pool, and so the odds against it."""
    return sheet_is_open(side.character) or (side.choices.openly and not side.character.hidden)
