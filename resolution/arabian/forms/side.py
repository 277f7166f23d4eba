"""What one character brings to a roll."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from characters.arabian.campaign_rules import settings_of
from characters.arabian.rules.conditions import WOUNDS
from characters.arabian.rules.sheet import AdvantageType, Condition, Function, Item
from characters.arabian.store import sheet_of
from resolution.arabian import remedies
from resolution.arabian.forms.terms import function_chips
from resolution.arabian.rules.pool import LARGEST_CIRCUMSTANCE, Use
from resolution.arabian.spec import WOUND, Choices, Shed, Terms
from resolution.contests.system_forms import SideForm
from rpgtools import limits
from rpgtools.web.forms import OneOf, SomeOf, Stepper, Text, Toggle, with_note

JOB, OTHERWISE = "job", "otherwise"
AIMS = [("", "No"), (WOUND, "To wound"), *((c, c.label) for c in Condition if c not in WOUNDS)]
BONUSES = ("specializations", "gear", "passive", "active", "circumstance")


@dataclass(frozen=True)
class GearRow:
    name: str
    trained: bool
    in_hand: bool
    chips: list[tuple[str, str, bool]]  # value, label, chosen


class RollForm(SideForm[Terms, Choices]):
    def build(self) -> None:
        self.sheet, against = sheet_of(self.character), self.terms.against
        self.remedy = remedies.find(self.character, against) if isinstance(against, Shed) else None
        self.rolled = self.remedy.function if self.remedy else self.terms.function
        if len(self.context.characters) > 1 and against is None:
            self._offer_opposition()
        # The knife that was ticked for a fight must not follow its owner into a search.
        self.forget_unless(f"{self.rolled or ''}{'+' if self.remedy else ''}", BONUSES)
        if self.sheet.pools:
            job, otherwise = self.sheet.pools.job, self.sheet.pools.otherwise
            self.fields["npc_pool"] = OneOf(
                "Pool",
                [(JOB, f"At their job {job}"), (OTHERWISE, f"Otherwise {otherwise}")],
                initial=OTHERWISE if self.remedy else JOB,
            )
        self._offer_bonuses()
        if self.character.is_npc and self.context.by_gm:
            self.fields["openly"] = Toggle("Roll openly: show the pool and dice")
        self.fields["faces"] = Text(
            "Faces of your own dice",
            limits.LINE,
            placeholder="6 4 2 5",
            help_text="The pool’s dice first, then each die that a 6 adds. Marked as typed in.",
        )
        self.fields["faces"].widget.attrs["inputmode"] = "numeric"

    def _offer_opposition(self) -> None:
        cast, by_gm = self.context.characters, self.context.by_gm
        foes = [c for c in cast if c != self.character and (by_gm or not c.hidden)]
        if not by_gm:
            self.rolled = self.given.function or self.rolled
        if not foes:
            return  # to this player it looks like any roll against a hidden target
        chips = function_chips(self.character, settings_of(self.context.campaign).tier)
        if by_gm:
            self.fields["function"] = OneOf("Their own Function", [("", "As above"), *chips])
        else:
            self.fields["function"] = OneOf("Function", chips, initial=self.rolled)
        if self.sent("function") in tuple(Function):
            self.rolled = Function(self.sent("function"))
        if by_gm or len(foes) == 1:
            self.fields["aim"] = OneOf(
                "An attack?",
                AIMS,
                help_text="House rule: a win proposes a wound, or the condition aimed for, "
                "and the GM confirms it.",
            )

    def _offer_bonuses(self) -> None:
        own = self.sheet.specializations_of(self.rolled) if self.rolled else ()
        chips = [] if self.remedy else [(s.name, _ranked(s.name, s.rank)) for s in own]
        chips += [
            (s.name, with_note(_ranked(s.name, s.rank), "Vocation"))
            for s in self.sheet.vocation_specializations
        ]
        self.fields["specializations"] = SomeOf("Specializations", chips)
        self.uses = {value: use for item in self.sheet.gear for value, use in _uses(item)}
        self.fields["gear"] = SomeOf("Gear", ((value, value) for value in self.uses))
        for kind, note in (AdvantageType.PASSIVE, ""), (AdvantageType.ACTIVE, ", once a scene"):
            self.fields[kind.value] = SomeOf(
                "Advantages",
                (
                    (a.name, with_note(a.name, f"+{a.dice}{note}"))
                    for a in self.sheet.advantages
                    if a.type is kind and not (a.used and kind is AdvantageType.ACTIVE)
                ),
            )
        self.fields["circumstance"] = Stepper(
            "Circumstance", -LARGEST_CIRCUMSTANCE, LARGEST_CIRCUMSTANCE, initial=0
        )

    def clean_faces(self) -> tuple[int, ...]:
        letters = [c for c in self.cleaned_data["faces"] if c not in " ,;،、，"]
        if odd := next((c for c in letters if not c.isdecimal()), None):
            raise forms.ValidationError(
                f"Type each face as a digit from 1 to 6; “{odd}” is not one."
            )
        return tuple(map(unicodedata.decimal, letters))

    def choices(self) -> Choices:
        gear = tuple(self.uses[value] for value in self.value("gear", ()))
        chosen = replace(
            self.given,
            specializations=tuple(self.value("specializations", ())),
            gear=gear,
            advantages=(*self.value("passive", ()), *self.value("active", ())),
            circumstance=self.value("circumstance", 0),
            faces=self.value("faces", ()),
        )
        if "function" in self.fields:
            function = self.value("function")
            chosen = replace(chosen, function=function and Function(function))
        if "aim" in self.fields:
            aim = self.value("aim")
            chosen = replace(chosen, aim=aim if aim in (None, WOUND) else Condition(aim))
        if self.context.by_gm:
            chosen = replace(
                chosen,
                at_job={JOB: True, OTHERWISE: False}.get(self.value("npc_pool")),
                openly=self.value("openly", False),
                items_allowed=len({use.item for use in gear}),
            )
        return chosen

    @classmethod
    def field_values(cls, choices: Choices) -> Mapping[str, Any]:
        return {
            "function": choices.function,
            "specializations": choices.specializations,
            "gear": [value for use in choices.gear for value in _chip_values(use)],
            # Each of these two keeps only the Advantages that it offers.
            "passive": choices.advantages,
            "active": choices.advantages,
            "circumstance": choices.circumstance,
            "aim": choices.aim,
            "faces": " ".join(map(str, choices.faces)),
            "npc_pool": {True: JOB, False: OTHERWISE, None: None}[choices.at_job],
            "openly": choices.openly,
        }

    # The rest is for the template.

    @property
    def intent(self) -> str:
        return self.choices().intent

    @property
    def typed(self) -> tuple[int, ...]:
        return tuple(self.value("faces", ()))

    @property
    def gear_rows(self) -> list[GearRow]:
        chosen, rows = self["gear"].value(), []
        for item in self.sheet.gear:
            values = [value for value, _ in _uses(item)]
            labels = [item.name, *map(str, item.properties)]
            chips = [(v, label, v in chosen) for v, label in zip(values, labels, strict=True)]
            trained, in_hand = self.sheet.trained_with(item), any(v in chosen for v in values)
            rows.append(GearRow(item.name, trained, in_hand, chips if trained else chips[1:]))
        return rows

    @property
    def spent(self) -> list[str]:
        return [advantage.name for advantage in self.sheet.advantages if advantage.used]


def _ranked(name: str, rank: int) -> str:
    return name if rank == 1 else f"{name} {rank}"


def _uses(item: Item) -> list[tuple[str, Use]]:
    """A chip for the item, and one for each property, which brings the item with it."""
    uses = [Use(item.name), *(Use(item.name, (each.name,)) for each in item.properties)]
    return [(_chip_values(use)[0], use) for use in uses]


def _chip_values(use: Use) -> list[str]:
    return [f"{use.item} › {name}" for name in use.properties] or [use.item]
