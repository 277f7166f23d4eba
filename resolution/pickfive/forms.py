"""Choosing the ground: the Attributes, Powers or Holdings that a contest turns on."""

from collections.abc import Mapping, Sequence
from typing import Any

from characters.pickfive.rules import ATTRIBUTES, POWERS, Pick, PickKind, Sheet
from characters.pickfive.store import sheet_of
from resolution.contests.system_forms import SideForm, TermsForm
from resolution.pickfive.spec import Choices, Terms
from rpgtools.campaigns.models import Campaign, Outcome
from rpgtools.text import by_name
from rpgtools.web.forms import OneOf, SomeOf, Toggle, with_note


def _value(pick: Pick) -> str:
    """A Holding labelled "Magic" breaks a rule, but may be in play. It is not the Power."""
    return f"Holding: {pick.name}" if pick.kind is PickKind.HOLDING else pick.name


def _on_offer(sheets: Sequence[Sheet], *, every_power: bool) -> dict[str, Pick]:
    picked = {pick.key: pick for sheet in reversed(sheets) for pick in sheet.picks}
    powers = [power for power in POWERS if every_power or power.key in picked]
    holdings = [pick for pick in picked.values() if pick.kind is PickKind.HOLDING and pick.name]
    holdings.sort(key=lambda pick: by_name(pick.name))
    return {_value(pick): pick for pick in (*ATTRIBUTES, *powers, *holdings)}


def _chips(offer: dict[str, Pick], sheet: Sheet | None) -> list[tuple[str, str]]:
    """With a sheet, each chip says where it stands on that list."""
    chips = []
    for value, pick in offer.items():
        slots = " ".join(f"#{slot}" for slot in sheet.rating([pick]).slots) if sheet else ""
        label = with_note(pick.name, slots) if slots else pick.name
        chips.append((value, label))
    return chips


class GroundForm(TermsForm[Terms]):
    """The first choice is a single one, so that one tap moves a contest to other ground."""

    def build(self) -> None:
        by_gm, contestants = self.context.by_gm, self.context.characters
        # A player is offered nothing from anyone else's list.
        sheets = [sheet_of(each) for each in (contestants if by_gm else contestants[:1])]
        self.offer = _on_offer(sheets, every_power=by_gm)
        chips = _chips(self.offer, None if by_gm or not sheets else sheets[0])
        self.fields["ground"] = OneOf("On what ground" if by_gm else "Rely on", chips)
        self.fields["also"] = SomeOf(
            "Pool it with", chips, help_text="The slots of everything named count together."
        )
        if by_gm and len({sheet.scale for sheet in sheets}) > 1:
            self.fields["without_scale"] = Toggle("Leave scale out of this contest")
        if by_gm and (len(contestants) == 1 or self.context.together):
            self.fields["result"] = OneOf(
                "With no opponent, you decide",
                [(outcome.value, outcome.label) for outcome in (Outcome.SUCCESS, Outcome.FAILURE)],
            )

    def terms(self) -> Terms:
        values = dict.fromkeys([self.value("ground"), *self.value("also", [])])
        result = self.value("result")
        ground = tuple(self.offer[value] for value in values if value)
        return Terms(ground, result and Outcome(result), self.value("without_scale", False))

    @classmethod
    def field_values(cls, terms: Terms, campaign: Campaign) -> Mapping[str, Any]:
        values = list(map(_value, terms.ground))
        return {
            "ground": values[:1],
            "also": values[1:],
            "result": terms.result,
            "without_scale": terms.without_scale,
        }


class OwnGroundForm(SideForm[Terms, Choices]):
    """What one contestant relies on in place of the common ground."""

    def build(self) -> None:
        sheet = sheet_of(self.character)
        self.offer = _on_offer([sheet], every_power=self.context.by_gm)
        # The GM may have asked for a Power that they lack, and that must not slip off the form.
        self.offer |= {_value(pick): pick for pick in self.given.ground}
        label = f"{self.character} relies on" if self.context.by_gm else "Rely on"
        self.fields["ground"] = SomeOf(label, _chips(self.offer, sheet))

    def choices(self) -> Choices:
        return Choices(tuple(self.offer[value] for value in self.value("ground", [])))

    @classmethod
    def field_values(cls, choices: Choices) -> Mapping[str, Any]:
        return {"ground": list(map(_value, choices.ground))}
