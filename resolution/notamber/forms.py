"""What is chosen in a contest, and around its twist."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from characters.notamber import store
from characters.notamber.rules import MAX_STAT, Stat
from resolution.contests.system_forms import RedrawnForm, SideForm, TermsForm
from resolution.notamber import rules
from resolution.notamber.rules import Approach, Term
from resolution.notamber.spec import Terms
from rpgtools import limits
from rpgtools.campaigns.models import Campaign
from rpgtools.text import listed
from rpgtools.web.forms import OneOf, SomeOf, Stepper, Text, Toggle, with_note

LINES = 3  # of adjustments to a character, and of things that lower a difficulty
MAX_SHIFT = 20
MAX_DIFFICULTY = 2 * MAX_STAT

OTHER, SURE = "other", "sure"
# What a line is called when the GM gives no reason for it.
EASING, ADJUSTMENT = "Tools, time or help", "Circumstances"

Line = tuple[forms.BoundField, forms.BoundField]  # an amount and its reason


def _line_values(name: str, terms: Sequence[Term], unlabelled: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for number, term in enumerate(terms, 1):
        values[f"{name}_{number}"] = term.value
        values[f"{name}_{number}_why"] = "" if term.label == unlabelled else term.label
    return values


class Shifts(RedrawnForm):
    """Lines of an amount and its reason. Each one that is used brings up another."""

    def add_lines(self, name: str, label: str, low: int, why: str, example: str) -> None:
        for n in range(1, LINES + 1):
            number = f" ({n})" if n > 1 else ""
            self.fields[f"{name}_{n}"] = Stepper(label + number, low, MAX_SHIFT, initial=0)
            self.fields[f"{name}_{n}_why"] = Text(why + number, placeholder=example)

    def shifts(self, name: str, unlabelled: str) -> tuple[Term, ...]:
        return tuple(
            Term(self.value(f"{line}_why", unlabelled), amount)
            for line in self._line_names(name)
            if (amount := self.value(line))
        )

    def easing_lines(self) -> list[Line]:
        return self._lines("lower")

    def adjustment_lines(self) -> list[Line]:
        return self._lines("adjust")

    def _lines(self, name: str) -> list[Line]:
        names = self._line_names(name)
        used = [n for n, line in enumerate(names, 1) if self.sent(line) not in ("", "0")]
        return [(self[line], self[f"{line}_why"]) for line in names[: max(used, default=0) + 1]]

    def _line_names(self, name: str) -> list[str]:
        return [line for n in range(1, LINES + 1) if (line := f"{name}_{n}") in self.fields]


class OppositionForm(Shifts, TermsForm[Terms]):
    """A player gets no fields here."""

    apart = False

    def build(self) -> None:
        if not self.context.by_gm:
            return
        # A page of release 0.1.0 has a chip for it, and no sides.
        self.apart = self.context.together or self.sent("against") == "apart"
        if len(self.context.characters) < 2 or self.apart:
            self._add_difficulty()
        when = "" if store.options(self.context.campaign).roll_on_failure else " on a success"
        self.fields["call"] = Toggle(f"Call the twist roll{when}")

    def _add_difficulty(self) -> None:
        usual = [(number, f"{name} {number}") for number, name in rules.DIFFICULTIES.items()]
        self.fields["difficulty"] = OneOf(
            "Difficulty",
            [*usual, (OTHER, "Another number"), (SURE, "It just succeeds")],
            initial=rules.DEFAULT_DIFFICULTY,
        )
        if self.sent("difficulty") == OTHER:
            self.fields["number"] = Stepper(
                "Number to beat", 0, MAX_DIFFICULTY, initial=rules.DEFAULT_DIFFICULTY
            )
        if not self.sure:
            self.add_lines("lower", "Lower it by", 0, "Thanks to", "A rope")

    @property
    def sure(self) -> bool:
        """The GM declares a success, with no numbers."""
        return "difficulty" in self.fields and self.sent("difficulty") == SURE

    def terms(self) -> Terms:
        chosen = self.value("difficulty", rules.DEFAULT_DIFFICULTY)
        number = self.value("number", rules.DEFAULT_DIFFICULTY) if chosen == OTHER else chosen
        return Terms(
            apart=self.apart,
            difficulty=None if chosen == SURE else int(number),
            easings=self.shifts("lower", EASING),
            call_twist=self.value("call", False),
        )

    @classmethod
    def field_values(cls, terms: Terms, campaign: Campaign) -> Mapping[str, Any]:
        chip = terms.difficulty if terms.difficulty in rules.DIFFICULTIES else OTHER
        return {
            "difficulty": SURE if terms.difficulty is None else chip,
            "number": terms.difficulty,
            "call": terms.call_twist,
            **_line_values("lower", terms.easings, EASING),
        }


class ApproachForm(Shifts, SideForm[Terms, Approach]):
    def build(self) -> None:
        self.sheet = sheet = store.sheet_of(self.character)
        if sheet.scores:
            self.ask_for_move_name()
        if sheet.scores:
            self.fields["stats"] = SomeOf(
                "Stat · of several, the lowest counts",
                ((stat.value, f"{stat.label} {score}") for stat, score in sheet.scores),
            )
        if sheet.counts_by_tier:
            self._add_applying()
        elif sheet.all_descriptors:
            totals = "".join(f" +{total}," for total in sheet.descriptor_totals).rstrip(",")
            self.fields["descriptors"] = SomeOf(
                f"Descriptors ·{totals}" if totals else "Descriptors",
                (
                    (text, with_note(text, "Bad Stuff") if text == sheet.bad_stuff else text)
                    for text in sheet.all_descriptors
                ),
            )
        if sheet.powers:
            self.fields["powers"] = SomeOf("Powers", ((p, p) for p in dict.fromkeys(sheet.powers)))
        if self.context.by_gm:
            self.add_lines("adjust", "Adjust by", -MAX_SHIFT, "Because of", "A trick")
            if len(self.context.characters) > 1 and not self.terms.apart:
                self.add_lines("lower", "Lower theirs by", 0, "Thanks to", "An ally")

    @property
    def has_ticks(self) -> bool:
        return not self.fields.keys().isdisjoint({"stats", "descriptors", "powers"})

    def _add_applying(self) -> None:
        def worth(count: int | None) -> int:
            return rules.number(self.sheet, Approach(applying=count)).total

        fewer = [
            (count, f"{count or 'None'} {'apply' if count > 1 else 'applies'} +{worth(count)}")
            for count in reversed(range(len(self.sheet.bonuses)))
        ]
        written = listed(self.sheet.descriptors)
        self.fields["applying"] = OneOf(
            f"Tier {self.sheet.tier} descriptors",
            [("", f"At their job +{worth(None)}"), *fewer],
            help_text=written and f"Written so far: {written}.",
        )

    def choices(self) -> Approach:
        applying, by_gm = self.value("applying"), self.context.by_gm
        return Approach(
            stats=tuple(map(Stat, self.value("stats", ()))),
            descriptors=tuple(self.value("descriptors", ())),
            powers=tuple(self.value("powers", ())),
            applying=None if applying is None else int(applying),
            adjustments=self.shifts("adjust", ADJUSTMENT) if by_gm else self.given.adjustments,
            easings=self.shifts("lower", EASING) if by_gm else self.given.easings,
        )

    @classmethod
    def field_values(cls, choices: Approach) -> Mapping[str, Any]:
        return {
            "stats": choices.stats,
            "descriptors": choices.descriptors,
            "powers": choices.powers,
            "applying": choices.applying,
            **_line_values("adjust", choices.adjustments, ADJUSTMENT),
            **_line_values("lower", choices.easings, EASING),
        }


class RealDiceForm(forms.Form):
    FACES = [(face, {-1: "−", 0: "Blank", 1: "+"}[value]) for face, value in rules.FUDGE.items()]

    first = OneOf("First die", FACES, required=True)
    second = OneOf("Second die", FACES, required=True)

    def faces(self) -> tuple[int, ...]:
        return tuple(int(self.cleaned_data[die]) for die in self.fields)


class TellingForm(forms.Form):
    words = Text("The twist", limits.MESSAGE, rows=1, required=True, placeholder="What happens?")
    shape = OneOf(
        "A major complication is",
        [
            ("Consequence", with_note("A consequence", "an injury, a loss")),
            ("Force", with_note("A force", "a threat to answer now")),
        ],
    )

    def __init__(self, *arguments: Any, major_complication: bool, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["words"].error_messages["required"] = "Write the twist, or leave it for later."
        if not major_complication:
            del self.fields["shape"]
