"""What one character brings to a roll."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms

from characters.arabian.campaign_rules import settings_of
from characters.arabian.rules.conditions import WOUNDS
from characters.arabian.rules.moves import Move
from characters.arabian.rules.sheet import AdvantageType, Condition, Function, Item
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian import remedies, rounds, usual
from resolution.arabian.forms.terms import function_chips
from resolution.arabian.rules.pool import LARGEST_CIRCUMSTANCE, Use
from resolution.arabian.spec import WOUND, Choices, Keep, Shed, Terms
from resolution.contests.moves import Offer
from resolution.contests.system_forms import SideForm
from resolution.models import Team
from rpgtools import limits
from rpgtools.web.forms import OneOf, SomeOf, Stepper, Text, Toggle, with_note

JOB, OTHERWISE = "job", "otherwise"
CONDITIONS = [(c.value, c.label) for c in Condition if c not in WOUNDS]
KEEPS = [
    (Keep.USUAL, "Roll it for me"),
    (Keep.ASK_FIRST, "Ask me first"),
    (Keep.ONCE, "Just this once"),
]
BONUSES = ("specializations", "gear", "passive", "active", "circumstance")
# What a side is there for. The first two are in the GM's attack, and the third is a player's.
ATTACKS, DEFENDS, FIGHTS, ROLLS = "attacks", "defends", "fights", "rolls"


@dataclass(frozen=True)
class GearRow:
    name: str
    trained: bool
    in_hand: bool
    at_hand: bool  # it suits the Function, or has been chosen all the same
    chips: list[tuple[str, str, bool]]  # value, label, chosen


class RollForm(SideForm[Terms, Choices]):
    def build(self) -> None:
        self.sheet, against = sheet_of(self.character), self.terms.against
        self.remedy = remedies.find(self.character, against) if isinstance(against, Shed) else None
        self.rolled = self.remedy.function if self.remedy else self.terms.function
        self.attempting = not (self.context.by_gm or self.context.waiting)
        self._take_role()
        opposed = len(self.context.characters) > 1 and against is None
        self.foes = self._others_seen() if opposed and not self.context.together else []
        if opposed and not self.attempting:
            self._offer_function()
        # The knife that was ticked for a fight must not follow its owner into a search.
        purpose = f"{self.rolled or ''}{'+' if self.remedy else ''}"
        self.forget_unless(purpose, (*BONUSES, "aim") if self.attempting else BONUSES)
        self._offer_aim()
        if self.sheet.pools:
            job, otherwise = self.sheet.pools.job, self.sheet.pools.otherwise
            self.fields["npc_pool"] = OneOf(
                "Pool",
                [(JOB, f"At their job {job}"), (OTHERWISE, f"Otherwise {otherwise}")],
                initial=OTHERWISE if self.remedy else JOB,
            )
        self._offer_bonuses()
        self._offer_extras()

    def _take_role(self) -> None:
        self.part = ROLLS
        if self.terms.attack and self.context.by_gm:
            self.part = ATTACKS if self.team == Team.ACTING else DEFENDS
        elif self.attempting and rounds.current(self.context.seat):
            self.part = FIGHTS
        self.is_new_to_role = self.sent("role") != self.part
        stale = ("aim",) if self.part == ROLLS else ()
        everything = ("aim", "function", "npc_pool", *BONUSES)
        self.forget_unless(self.part, everything if self.context.by_gm else stale, "role")

    def _others_seen(self) -> list[Character]:
        others = (each for each in self.context.characters if each != self.character)
        return [each for each in others if each.known_as(self.context.seat).seen]

    def _offer_function(self) -> None:
        by_gm = self.context.by_gm
        if not by_gm:
            self.rolled = self.given.function or self.rolled
        if not self.foes:
            return  # to this player it looks like any roll against a hidden target
        chips = function_chips(self.character, settings_of(self.context.campaign).tier)
        if by_gm:
            self.fields["function"] = OneOf("Their own Function", [("", "As above"), *chips])
        else:
            self.fields["function"] = OneOf("Function", chips, initial=self.rolled)
        if self.sent("function") in tuple(Function):
            self.rolled = Function(self.sent("function"))

    def _offer_aim(self) -> None:
        """A player can choose an attack before its target. With Fight, an attack is presumed."""
        if not (self.attempting or len(self.foes) == 1 or (self.context.by_gm and self.foes)):
            return
        if self.attempting and self.terms.against:
            return
        chips = [(WOUND, "To wound"), *([] if self.part == ATTACKS else [("", "Not an attack")])]
        ready = self.attempting and (self.foes or self.part == FIGHTS)
        presumed = ready and self.rolled is Function.FIGHT and "aim" not in self.sent_values
        if presumed or (self.part == ATTACKS and not self.sent("aim")):
            self.sent_values["aim"] = [WOUND]
        if ready or self.sent("aim") or not self.attempting:
            self.fields["aim"] = OneOf(
                "An attack?",
                [*chips, *CONDITIONS],
                help_text="House rule: a win proposes a wound, or the condition aimed for, "
                "and the GM confirms it.",
            )

    def _offer_extras(self) -> None:
        if self.character.is_npc and self.context.by_gm:
            self.fields["openly"] = Toggle("Roll openly: show the pool and dice")
        self.fields["faces"] = Text(
            "Faces of your own dice",
            limits.LINE,
            placeholder="6 4 2 5",
            help_text="The pool’s dice first, then each die that a 6 adds. Marked as typed in.",
        )
        self.fields["faces"].widget.attrs["inputmode"] = "numeric"
        if self.context.waiting and not self.context.by_gm:
            asks = (kept := usual.saved_defence(self.character)) and kept.ask_first
            initial = Keep.ASK_FIRST if asks else Keep.USUAL
            self.fields["keep"] = OneOf("When I am next attacked", KEEPS, initial=initial)
        if not (self.sheet.pools or self.remedy):
            self.ask_for_move_name()

    def opening_move(self) -> Move | None:
        if self.part == FIGHTS:
            is_attack = self.value("aim") and not self.terms.against
            is_sent = self.context.strict and self.rolled
            if self.is_new_to_role and not (is_attack or is_sent or self.remedy):
                return usual.attack(self.character) or Move(function=Function.FIGHT, aim=WOUND)
        elif self.part != ROLLS and not any(map(self.sent, ("function", "npc_pool", *BONUSES[:4]))):
            return (usual.attack if self.part == ATTACKS else usual.defence)(self.character)
        return None

    def _offer_bonuses(self) -> None:
        own = self.sheet.specializations_of(self.rolled) if self.rolled else ()
        chips = [] if self.remedy else [(s.name, _ranked(s.name, s.rank)) for s in own]
        chips += [(s.name, _ranked(s.name, s.rank)) for s in self.sheet.vocation_specializations]
        self.fields["specializations"] = SomeOf("Specializations", chips)
        self.uses = {value: use for item in self.sheet.gear for value, use in _uses(item)}
        self.fields["gear"] = SomeOf("Gear", ((value, value) for value in self.uses))
        for kind, note in (AdvantageType.PASSIVE, ""), (AdvantageType.ACTIVE, " once"):
            others = [a.name for a in self.sheet.advantages if a.type is not kind]
            sent = self.sent_values.get(kind.value, [])
            self.sent_values[kind.value] = [name for name in sent if name not in others]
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
        if "keep" in self.fields:
            chosen = replace(chosen, keep=Keep(self.value("keep", Keep.USUAL)))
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
    def aims_for_condition(self) -> bool:
        return isinstance(self.choices().aim, Condition)

    @property
    def bonus_errors(self) -> list[str]:
        names = ("specializations", "gear", "passive", "active")
        return [str(error) for name in names for error in self.errors.get(name, ())]

    @property
    def has_other_gear(self) -> bool:
        return not all(row.at_hand for row in self.gear_rows)

    @property
    def has_attacks_ready(self) -> bool:
        """If so, the chips for making up another pool are folded away."""
        usable = any(not offer.facts.unfit for offer in self.attack_offers)
        return self.part == FIGHTS and usable and not self.remedy

    @property
    def attacks_await_a_foe(self) -> bool:
        """Outside rounds, a player's attacks are put away until there is someone to attack."""
        idle = self.attempting and self.part == ROLLS and not (self.foes or self.value("aim"))
        return idle and bool(self.attack_offers) and self.chosen_move not in self.attack_offers

    @property
    def attack_offers(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.choices.aim]

    @property
    def other_offers(self) -> list[Offer]:
        return [offer for offer in self.offers if not offer.choices.aim]

    @cached_property
    def gear_rows(self) -> list[GearRow]:
        chosen, suited, rows = self["gear"].value(), self._suited_gear(), []
        skills = self["specializations"].value() or ()
        for item in self.sheet.gear:
            values = [value for value, _ in _uses(item)]
            labels = [item.name, *map(str, item.properties)]
            chips = [(v, label, v in chosen) for v, label in zip(values, labels, strict=True)]
            trained, in_hand = self.sheet.trained_with(item), any(v in chosen for v in values)
            at_hand = in_hand or item in suited
            if not trained:
                chips = chips[1:]
            elif self.attempting and at_hand and not (in_hand or item.link in skills):
                chips = chips[:1]  # its properties come out with the item, or with its skill
            rows.append(GearRow(item.name, trained, in_hand, at_hand, chips))
        return rows

    def _suited_gear(self) -> list[Item]:
        """What they are trained with for this Function, or else whatever is of its kind."""
        fighting = self.rolled is Function.FIGHT
        links = [(item, self.sheet.specialization(item.link or "")) for item in self.sheet.gear]
        trained = [item for item, link in links if link and link.function in (None, self.rolled)]
        return trained or [item for item, link in links if not link and item.combat == fighting]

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
