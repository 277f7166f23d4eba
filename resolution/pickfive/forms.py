"""Choosing the ground: the Attributes, Powers or Holdings that a contest turns on."""

from collections.abc import Sequence
from functools import cached_property

from characters.pickfive.rules import ATTRIBUTES, POWERS, Pick, PickKind, Sheet
from characters.pickfive.store import sheet_of
from resolution.contests.choices import SideForm, TermsForm
from resolution.pickfive import rules
from rpgtools.campaigns.models import Outcome
from rpgtools.web.forms import OneOf, SomeOf, with_note


def _on_offer(sheets: Sequence[Sheet], *, every_power: bool) -> dict[str, Pick]:
    """By form value, in which a Holding labelled "Magic" is not the Power."""
    picked = {pick.key: pick for sheet in reversed(sheets) for pick in sheet.picks}
    powers = [power for power in POWERS if every_power or power.key in picked]
    holdings = [p for _, p in sorted(picked.items()) if p.kind is PickKind.HOLDING and p.name]
    offer = {pick.name: pick for pick in (*ATTRIBUTES, *powers)}
    return offer | {f"Holding: {pick.name}": pick for pick in holdings}


def _chips(offer: dict[str, Pick], sheet: Sheet | None) -> list[tuple[str, str]]:
    """With a sheet, each chip says where it stands on that list."""
    chips = []
    for value, pick in offer.items():
        slots = " ".join(f"#{slot}" for slot in sheet.rating([pick]).slots) if sheet else ""
        label = with_note(pick.name, slots) if slots else pick.name
        chips.append((value, label))
    return chips


class GroundForm(TermsForm):
    """The first choice is a single one, so that one tap moves a contest to other ground."""

    once = ("result",)

    def build(self) -> None:
        by_gm, contestants = self.setting.by_gm, self.setting.contestants
        # A player is offered nothing from anyone else's list.
        sheets = [sheet_of(each) for each in (contestants if by_gm else contestants[:1])]
        self.offer = _on_offer(sheets, every_power=by_gm)
        chips = _chips(self.offer, None if by_gm or not sheets else sheets[0])
        self.fields["ground"] = OneOf("On what ground" if by_gm else "Rely on", chips)
        self.fields["also"] = SomeOf(
            "Pool it with", chips, help_text="The slots of everything named count together."
        )
        if by_gm and len(contestants) == 1:
            self.fields["result"] = OneOf(
                "With no opponent, you decide",
                [(outcome.value, outcome.label) for outcome in (Outcome.SUCCESS, Outcome.FAILURE)],
            )

    @cached_property
    def picks(self) -> list[Pick]:
        values = dict.fromkeys([self.value("ground"), *self.value("also", [])])
        return [self.offer[value] for value in values if value]

    @property
    def words(self) -> str:
        return " + ".join(pick.name for pick in self.picks)


class OwnGroundForm(SideForm):
    """What one contestant relies on in place of the common ground."""

    once = ("ground",)
    terms: GroundForm

    def build(self) -> None:
        self.sheet = sheet_of(self.character)
        self.offer = _on_offer([self.sheet], every_power=self.setting.by_gm)
        label = f"{self.character} relies on" if self.setting.by_gm else "Rely on"
        self.fields["ground"] = SomeOf(label, _chips(self.offer, self.sheet))

    @cached_property
    def standing(self) -> rules.Standing:
        own = [self.offer[value] for value in self.value("ground", [])]
        return rules.standing(str(self.character), self.sheet, own or self.terms.picks)
