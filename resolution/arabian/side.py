"""What one character brings to a roll, and the pool that it comes to."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from characters.arabian.rules.conditions import WOUNDS
from characters.arabian.rules.sheet import AdvantageType, Condition, Function, Item
from characters.arabian.store import sheet_of
from resolution.arabian.rules import odds, pool
from resolution.arabian.rules.dice import RuleError, check_faces
from resolution.arabian.rules.pool import LARGEST_CIRCUMSTANCE, Choice, Pool, Use
from resolution.arabian.terms import Terms, function_chips
from resolution.contests.choices import SideForm
from rpgtools import limits
from rpgtools.web.forms import OneOf, SomeOf, Stepper, Text, Toggle, with_note

WOUND, JOB, OTHERWISE = "wound", "job", "otherwise"
AIMS = [("", "No"), (WOUND, "To wound"), *((c, c.label) for c in Condition if c not in WOUNDS)]
BONUSES = ("specializations", "gear", "passive", "active", "circumstance")


def gear_values(use: Use) -> list[str]:
    return [use.item, *(f"{use.item} › {name}" for name in use.properties)]


@dataclass(frozen=True)
class GearRow:
    name: str
    trained: bool
    in_hand: bool
    chips: list[tuple[str, str, bool]]  # value, label, chosen


class Roll(SideForm):
    once = ("active", "faces")
    carried = ("function",)
    terms: Terms
    pool: Pool | None = None  # once a Function is chosen and the rest is within the rules
    typed: tuple[int, ...] = ()

    def build(self) -> None:
        self.sheet, self.settings = sheet_of(self.character), self.terms.settings
        self.rolled = self.terms.chosen_function
        if self.terms.opposed:
            self._offer_opposition()
            if self.sent("function") in tuple(Function):
                self.rolled = Function(self.sent("function"))
        self._forget_other_rolls()
        if self.sheet.pools:
            job, otherwise = self.sheet.pools.job, self.sheet.pools.otherwise
            self.fields["npc_pool"] = OneOf(
                "Pool",
                [(JOB, f"At their job {job}"), (OTHERWISE, f"Otherwise {otherwise}")],
                initial=OTHERWISE if self.terms.mending else JOB,
            )
        self._offer_bonuses()
        if self.character.is_npc and self.setting.by_gm:
            self.fields["openly"] = Toggle("Roll openly: show the pool and dice")
        self.fields["faces"] = Text(
            "Faces of your own dice",
            limits.LINE,
            placeholder="6 4 2 5",
            help_text="The pool’s dice first, then each die that a 6 adds. Marked as typed in.",
        )
        self.fields["faces"].widget.attrs["inputmode"] = "numeric"

    def _offer_opposition(self) -> None:
        cast, by_gm = self.setting.contestants, self.setting.by_gm
        foes = [c for c in cast if c != self.character and (by_gm or not c.hidden)]
        if not foes:
            return  # to this player it looks like any roll against a hidden target
        chips = function_chips(self.character, self.settings.tier)
        if by_gm:
            self.fields["function"] = OneOf("Their own Function", [("", "As above"), *chips])
        else:
            self.fields["function"] = OneOf("Function", chips, initial=self.rolled)
        if by_gm or len(foes) == 1:
            self.fields["aim"] = OneOf(
                "An attack?",
                AIMS,
                help_text="House rule: a win proposes a wound, or the condition aimed for, "
                "and the GM confirms it.",
            )

    def _forget_other_rolls(self) -> None:
        """The knife that was ticked for a fight must not follow its owner into a search."""
        purpose = f"{self.rolled or ''}{'+' if self.terms.mending else ''}"
        if self.sent("purpose") not in ("", purpose):
            self.raw = {name: values for name, values in self.raw.items() if name not in BONUSES}
        self.raw = {**self.raw, "purpose": [purpose]}
        self.fields["purpose"] = forms.CharField(required=False)

    def _offer_bonuses(self) -> None:
        own = self.sheet.specializations_of(self.rolled) if self.rolled else ()
        chips = [] if self.terms.mending else [(s.name, _ranked(s.name, s.rank)) for s in own]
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
        self.typed = tuple(map(unicodedata.decimal, letters))
        return self.typed

    def clean(self) -> dict[str, Any]:
        if self.rolled:
            try:
                self.pool = self._pool(self.rolled)
                if self.typed:
                    check_faces(self.pool.hand, self.typed, exploding=self.settings.exploding)
            except RuleError as error:
                self.add_error(error.field if error.field in self.fields else None, str(error))
        return self.cleaned_data

    def _pool(self, function: Function) -> Pool:
        self.choice = Choice(
            function,
            specializations=tuple(self.value("specializations", ())),
            gear=tuple(self.uses[value] for value in self.value("gear", ())),
            advantages=(*self.value("passive", ()), *self.value("active", ())),
            circumstance=self.value("circumstance", 0),
            at_job=self.value("npc_pool") == JOB,
        )
        settings = self.settings
        if self.setting.by_gm:  # it is the GM who allows more items
            settings = replace(settings, items_per_roll=len(self.sheet.gear))
        if self.terms.mending:
            return self.terms.mending.pool(settings, self.choice)
        return pool.build(self.sheet, self.choice, settings)

    @property
    def attacks(self) -> bool:
        return bool(self.value("aim"))

    @property
    def aimed_for(self) -> Condition | None:
        aim = self.value("aim", WOUND)
        return None if aim == WOUND else Condition(aim)

    @property
    def chance(self) -> float | None:
        """Of meeting the target, which may be hidden: the caller decides who is told."""
        if self.pool is None or self.terms.needed is None:
            return None
        return odds.chance(self.pool.hand, self.terms.needed, exploding=self.settings.exploding)

    # The rest is for the template.

    @property
    def intent(self) -> str:
        if self.aimed_for:
            return f"attacks, aiming for {self.aimed_for.label}"
        return "attacks, to wound" if self.attacks else ""

    @property
    def outlook(self) -> str:
        """For the GM's list of several rollers."""
        if self.pool is None:
            return ""
        if self.chance is None:
            return " · ".join(filter(None, [self.pool.working, self.intent]))
        return f"{self.pool.hand} · {odds.percent(self.chance)}"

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
    return [(gear_values(use)[-1], use) for use in uses]
