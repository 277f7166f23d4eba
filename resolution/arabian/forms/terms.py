"""What a roll as a whole turns on: its Function, and what it is up against."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.html import format_html

from characters.arabian.campaign_rules import settings_of
from characters.arabian.rules.conditions import SUCCESSES_TO_SHED, total_penalty
from characters.arabian.rules.sheet import Condition, Function
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian import remedies, rounds
from resolution.arabian.remedies import Remedy
from resolution.arabian.rollers import named_targets
from resolution.arabian.spec import UP_TO_THE_GM, Shed, Target, Terms
from resolution.contests.system_forms import TermsForm
from resolution.models import Team
from rpgtools.campaigns.models import Campaign
from rpgtools.web.forms import OneOf, Stepper, Toggle

# The chips of the target field that are not one of the campaign's named ones.
EACH_OTHER, OTHER, LEFT_TO_GM, SHED = "*opposed", "*other", "*gm", "*shed:"
AN_ATTACK = "*attack"  # among the GM's Functions
HIGHEST_TARGET = 30


def shed_value(shed: Shed) -> str:
    return f"{SHED}{shed.condition}:{shed.patient}"


def remedy_for(roller: Character, value: str) -> Remedy | None:
    """What a `shed_value` stands for, if it can be tried now."""
    condition, _, patient = value.removeprefix(SHED).partition(":")
    if not value.startswith(SHED) or condition not in tuple(Condition) or "\0" in patient:
        return None
    return remedies.find(roller, Shed(Condition(condition), patient))


def function_chips(character: Character | None, tier: int) -> list[tuple[str, str]]:
    """With one roller in view, each shows their rank and what their conditions take from it."""
    if character is None:
        return [(function, function.label) for function in Function]
    sheet, chips = sheet_of(character), []
    for function in Function:
        label = function.label if sheet.pools else f"{function.label} {sheet.rank(function)}"
        if lost := total_penalty(sheet.conditions, function, tier):
            label = format_html('{} <b class="bad">−{}</b>', label, lost)
        chips.append((function.value, label))
    return chips


def _house(label: str) -> str:
    return format_html('{} <span class="badge house">House</span>', label)


class TargetForm(TermsForm[Terms]):
    successes_to_shed = SUCCESSES_TO_SHED
    attack_assumed = False  # nobody had to choose it, so the Functions wait under "More"

    def build(self) -> None:
        cast, by_gm = self.context.characters, self.context.by_gm
        self.remedy = remedy_for(cast[0], self.sent("target")) if len(cast) == 1 else None
        if not cast:
            return
        if not self.remedy:
            roller = cast[0] if len(cast) == 1 or not by_gm else None
            tier = settings_of(self.context.campaign).tier
            self.fields["function"] = OneOf("Function", function_chips(roller, tier))
        if by_gm and Team.OPPOSING in self.context.teams and self._offer_attack():
            return
        # A player's opponent, or an NPC among PCs, can only be there to be rolled against.
        alike = len({character.is_npc for character in cast}) == 1
        if len(cast) == 1 or (by_gm and (alike or self.context.together)):
            self._offer_targets(several=len(cast) > 1 and not self.context.together)

    def _offer_attack(self) -> bool:
        """It is chosen already in rounds, or where several act against one. Says whether it is."""
        context = self.context
        gang = context.teams.count(Team.ACTING) > 1 == context.teams.count(Team.OPPOSING)
        likely = (gang or rounds.current(context.seat)) and not context.waiting
        has_target = self.sent("target") not in ("", EACH_OTHER)
        initial = AN_ATTACK if likely and not has_target else None
        chips = [(AN_ATTACK, "An attack"), *function_chips(None, 0)]
        self.fields["function"] = OneOf("Function", chips, initial=initial)
        attack = (self.sent("function") or initial) == AN_ATTACK
        self.attack_assumed = attack and bool(initial)
        return attack

    def _offer_targets(self, *, several: bool) -> None:
        self.named = named_targets(self.context.campaign)
        chips = [(name, str(target)) for name, target in self.named.items()]
        if self.remedy:
            chips.insert(0, (shed_value(self.remedy.shed), self.remedy.label))
        if not self.context.by_gm:
            self.fields["target"] = OneOf(_house("Target"), [*chips, (LEFT_TO_GM, "Up to the GM")])
            return
        chips += [(OTHER, "Other…"), *([(EACH_OTHER, "Each other")] if several else [])]
        self.fields["target"] = OneOf(
            _house("Against"), chips, initial=EACH_OTHER if several else None
        )
        if self.sent("target") == OTHER:
            self.fields["successes"] = Stepper("Successes needed", 1, HIGHEST_TARGET, initial=4)
        if self.sent("target") in (*self.named, OTHER):
            self.fields["secret"] = Toggle("Keep the target from the players")

    def terms(self) -> Terms:
        if self.remedy:
            return Terms(against=self.remedy.shed)
        function, chosen = self.value("function"), self.value("target")
        if function == AN_ATTACK:
            return Terms(Function.FIGHT, attack=True)
        terms = Terms(function and Function(function), secret=self.value("secret", False))
        if chosen in (None, EACH_OTHER):
            return terms
        if chosen == OTHER and (successes := self.value("successes")):
            return replace(terms, against=Target(successes))
        return replace(terms, against=self.named.get(chosen, UP_TO_THE_GM))

    @classmethod
    def field_values(cls, terms: Terms, campaign: Campaign) -> Mapping[str, Any]:
        values = {"function": AN_ATTACK if terms.attack else terms.function, "secret": terms.secret}
        match terms.against:
            case Target() as target if named_targets(campaign).get(target.name) == target:
                return {**values, "target": target.name}
            case Target() as target:  # never on the list, or the list has changed since
                return {**values, "target": OTHER, "successes": target.successes}
            case Shed() as shed:
                return {"target": shed_value(shed)}
        return {**values, "target": terms.against and LEFT_TO_GM}
