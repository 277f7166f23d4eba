"""What a roll as a whole turns on: its Function, and what it is up against."""

from functools import cached_property

from django.utils.html import format_html

from characters.arabian.campaign_rules import lists_of, settings_of
from characters.arabian.rules.conditions import SUCCESSES_TO_SHED, total_penalty
from characters.arabian.rules.sheet import Function
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian import remedies
from resolution.contests.choices import TermsForm
from rpgtools.web.forms import OneOf, Stepper, Toggle

# The choices of target that are not one of the campaign's named ones.
EACH_OTHER, OTHER, UP_TO_THE_GM = "*opposed", "*other", "*gm"
HIGHEST_TARGET = 30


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


class Terms(TermsForm):
    def build(self) -> None:
        cast, by_gm = self.setting.contestants, self.setting.by_gm
        self.mending = remedies.find(cast[0], self.sent("target")) if len(cast) == 1 else None
        # A player's opponent, or an NPC among PCs, can only be there to be rolled against.
        self.must_oppose = len(cast) > 1 and (not by_gm or len({c.is_npc for c in cast}) > 1)
        if not cast:
            return
        self.settings = settings_of(self.setting.campaign)
        if not self.mending:
            roller = cast[0] if len(cast) == 1 or not by_gm else None
            self.fields["function"] = OneOf("Function", function_chips(roller, self.settings.tier))
        if not self.must_oppose:
            self._offer_targets(several=len(cast) > 1)

    def _offer_targets(self, *, several: bool) -> None:
        chips = [(name, f"{name} {successes}") for name, successes in self._named.items()]
        if self.mending:
            chips.insert(0, (self.mending.value, self.mending.label))
        if not self.setting.by_gm:
            self.fields["target"] = OneOf(
                _house("Target"), [*chips, (UP_TO_THE_GM, "Up to the GM")]
            )
            return
        chips += [(OTHER, "Other…"), *([(EACH_OTHER, "Each other")] if several else [])]
        self.fields["target"] = OneOf(
            _house("Against"), chips, initial=EACH_OTHER if several else None
        )
        if self.sent("target") == OTHER:
            self.fields["successes"] = Stepper("Successes needed", 1, HIGHEST_TARGET, initial=4)
        if self.sent("target") in (*self._named, OTHER):
            self.fields["secret"] = Toggle("Keep the target from the players")

    @cached_property
    def _named(self) -> dict[str, int]:
        targets = lists_of(self.setting.campaign).targets
        return {target.name: target.at(self.settings.tier) for target in targets}

    @property
    def opposed(self) -> bool:
        return self.must_oppose or self.value("target") == EACH_OTHER

    @property
    def chosen_function(self) -> Function | None:
        if self.mending:
            return self.mending.function
        return Function(name) if (name := self.value("function")) else None

    @property
    def needed(self) -> int | None:
        """The successes that meet the target, once there is one."""
        if self.mending:
            return SUCCESSES_TO_SHED
        chosen = self.value("target", "")
        return self.value("successes") if chosen == OTHER else self._named.get(chosen)

    @property
    def hidden(self) -> bool:
        return bool(self.value("secret"))

    @property
    def target_name(self) -> str:
        chosen = self.value("target")
        return f"{chosen} {self.needed}" if chosen in self._named else f"a target of {self.needed}"
