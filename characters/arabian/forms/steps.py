"""The builder's first four steps. They edit the starting build, and keep later purchases."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from characters.arabian import guide, store
from characters.arabian.campaign_rules import lists_of
from characters.arabian.rules import build
from characters.arabian.rules.house import NPC_GRADES
from characters.arabian.rules.ledger import purchases, rebuilt, starting
from characters.arabian.rules.sheet import (
    MOST_OF_A_KIND,
    Advantage,
    AdvantageType,
    Function,
    Scale,
    Sheet,
    Specialization,
    Vocation,
    named,
)
from characters.models import Character
from characters.systems import StepForm
from rpgtools.web.forms import Explained, OneOf, Text, with_note


class BuildStep(StepForm):
    def __init__(self, character: Character, data: Mapping[str, Any] | None = None) -> None:
        self.lists = lists_of(character.campaign)
        self.start = starting(store.sheet_of(character))
        super().__init__(character, data)

    @property
    def terms(self) -> Vocation | None:
        return build.vocation_of(self.start, self.lists)

    @property
    def has_purchases(self) -> bool:
        return bool(purchases(store.sheet_of(self.character)))

    def save(self, **changes: Any) -> None:
        self.start = replace(self.start, **changes)
        store.save(self.character, rebuilt(store.sheet_of(self.character), self.start))

    def offered(self, function: Function | None, names: Iterable[str]) -> list[tuple[str, str]]:
        """The list's names, then any others that the sheet has, so that they can be unticked."""
        options = {name: name for name in names}
        for each in self.start.specializations_of(function):
            if build.misplaced(each, self.start, self.lists):
                options[each.name] = with_note(each.name, "not allowed")
            elif each.rank != 1:
                options[each.name] = with_note(each.name, f"rank {each.rank}")
            elif each.name not in options:
                options[each.name] = with_note(each.name, "your own")
        return list(options.items())

    def held(self, function: Function | None) -> list[str]:
        return [each.name for each in self.start.specializations_of(function)]

    def hold(self, function: Function | None, names: Iterable[str]) -> None:
        had = self.start.specializations_of(function)
        others = (each for each in self.start.specializations if each.function is not function)
        chosen = (named(had, name) or Specialization(name, function) for name in names)
        self.save(specializations=(*others, *tuple(chosen)[:MOST_OF_A_KIND]))


@dataclass(frozen=True)
class Array:
    name: str
    ranks: tuple[int, ...]
    fits: bool  # the ranks given so far can all be found in it
    left: list[int]


class FunctionsStep(BuildStep):
    def build(self) -> None:
        for function in Function:
            ranks = sorted({1, 2, 3, self.start.rank(function) or 1})
            label = with_note(function.label, guide.FUNCTIONS[function])
            self.fields[function.value] = OneOf(label, [(str(n), str(n)) for n in ranks])

    def stored(self) -> dict[str, Any]:
        return {f.value: str(self.start.rank(f) or "") for f in Function}

    def store(self, changes: dict[str, Any]) -> None:
        ranks = self.stored() | changes
        self.save(functions={Function(name): int(rank) for name, rank in ranks.items() if rank})

    def press(self, verb: str, argument: str) -> None:
        if verb == "array" and argument in build.ARRAYS:
            self.save(functions=build.with_array(self.start, argument))
        elif verb == "quick" and self.character.is_npc:
            self.save(pools=NPC_GRADES["professional"])

    @property
    def arrays(self) -> list[Array]:
        given = Counter(self.start.functions.values())
        return [
            Array(name, ranks, given <= Counter(ranks), list((Counter(ranks) - given).elements()))
            for name, ranks in build.ARRAYS.items()
        ]

    def counter(self) -> str:
        if name := build.array_of(self.start):
            return f"{name} array"
        ranked = len(self.start.functions)
        return f"{ranked} of 6 ranked" if ranked < len(Function) else "Matches no array"


class SpecializationsStep(BuildStep):
    invented = Text("Name of your Specialization")
    under = OneOf("Its Function", Function.choices())
    examples = guide.INVENTIONS

    def build(self) -> None:
        for function in Function:
            label = f"{function.label}: {len(self.held(function))} of {self.start.rank(function)}"
            options = self.offered(function, self.lists.specializations[function])
            self.fields[function.value] = Explained(label, options, guide.SPECIALIZATIONS)

    @property
    def groups(self) -> list[forms.BoundField]:
        return [self[function.value] for function in Function]

    def stored(self) -> dict[str, Any]:
        return {function.value: self.held(function) for function in Function}

    def store(self, changes: dict[str, Any]) -> None:
        for name, chosen in changes.items():
            self.hold(Function(name), chosen)

    def press(self, verb: str, argument: str) -> None:
        if verb != "invent":
            return
        if self.has_error("invented") or self.has_error("under"):
            return
        name, under = self.lists.spelling(self.cleaned_data["invented"]), self.cleaned_data["under"]
        if not name:
            self.add_error("invented", "Name the Specialization that you want to invent.")
        elif not under:
            self.add_error("under", "Choose the Function that it belongs to.")
        elif self.start.specialization(name):
            self.add_error("invented", f"{name} is on the sheet already.")
        elif why := build.misplaced(Specialization(name, Function(under)), self.start, self.lists):
            self.add_error("invented", f"{why}.")
        else:
            self.hold(Function(under), [*self.held(Function(under)), name])

    def counter(self) -> str:
        chosen = sum(len(self.held(function)) for function in Function)
        return f"{chosen} of {sum(self.start.functions.values()) or 12} chosen"


class VocationStep(BuildStep):
    def build(self) -> None:
        self.vocations = list(self.lists.vocations)
        if kept := self.start.kept_vocation:
            self.vocations = [kept, *(each for each in self.vocations if each.name != kept.name)]
        self.fields["vocation"] = OneOf("Vocation", [(v.name, v.name) for v in self.vocations])
        listed = self.lists.vocation(self.start.vocation)
        options = self.offered(None, listed.specializations if listed else ())
        if options:
            label = f"{self.start.vocation} Specializations: {self._tally()}"
            self.fields["specializations"] = Explained(label, options, guide.SPECIALIZATIONS)

    @property
    def callings(self) -> list[tuple[Vocation, str]]:
        return [(each, guide.VOCATIONS.get(each.name, "")) for each in self.vocations]

    def stored(self) -> dict[str, Any]:
        held = {"specializations": self.held(None)} if "specializations" in self.fields else {}
        return {"vocation": self.start.vocation, **held}

    def store(self, changes: dict[str, Any]) -> None:
        if "specializations" in changes:
            self.hold(None, changes["specializations"])
        if changes.get("vocation", self.start.vocation) != self.start.vocation:
            # The GM's approvals were for the old Vocation, so they do not carry over.
            sheet = store.sheet_of(self.character)
            held = (s if s.function else replace(s, approved=False) for s in sheet.specializations)
            sheet = replace(sheet, vocation=changes["vocation"], specializations=tuple(held))
            store.save(self.character, replace(sheet, kept_vocation=None))

    def counter(self) -> str:
        return f"{self.terms.name}: {self._tally()}" if self.terms else "No Vocation yet"

    def _tally(self) -> str:
        held = self.start.vocation_specializations
        wrong = sum(bool(build.misplaced(each, self.start, self.lists)) for each in held)
        tally = f"{len(held) - wrong} of {self.terms.starts_with if self.terms else 0}"
        return f"{tally}, and {wrong} to untick" if wrong else tally


class AdvantagesStep(BuildStep):
    def build(self) -> None:
        self.slots = _slots(self.start, self.terms)
        for number in range(1, len(self.slots) + 1):
            self.fields |= {
                f"name{number}": Text(f"Advantage {number}"),
                f"type{number}": OneOf(f"Type of Advantage {number}", AdvantageType.choices()),
                f"scale{number}": OneOf(f"Scale of Advantage {number}", Scale.choices()),
            }

    @property
    def needed(self) -> int:
        return len(_slots(Sheet(), self.terms))

    @property
    def rows(self) -> list[tuple[Any, ...]]:
        """Each Advantage's three fields, and examples of its type."""
        return [
            (*(self[f"{p}{n}"] for p in ("name", "type", "scale")), guide.ADVANTAGES[each.type][:4])
            for n, each in enumerate(self.slots, 1)
        ]

    def stored(self) -> dict[str, Any]:
        return {
            f"{part}{number}": str(getattr(each, part))
            for number, each in enumerate(self.slots, 1)
            for part in ("name", "type", "scale")
        }

    def store(self, changes: dict[str, Any]) -> None:
        now = self.stored() | changes
        self.save(
            advantages=tuple(
                replace(
                    each,
                    name=now[f"name{n}"],
                    type=AdvantageType(now[f"type{n}"] or each.type),
                    scale=Scale(now[f"scale{n}"] or each.scale),
                )
                for n, each in enumerate(self.slots, 1)
            )
        )

    def press(self, verb: str, argument: str) -> None:
        if verb == "remove" and len(self.start.advantages) > self.needed:
            numbered = enumerate(self.start.advantages, 1)
            self.save(advantages=tuple(each for n, each in numbered if str(n) != argument))

    def counter(self) -> str:
        return f"{sum(bool(each.name) for each in self.slots)} of {self.needed} written"


def _slots(start: Sheet, vocation: Vocation | None) -> tuple[Advantage, ...]:
    """The sheet's Advantages, then blank ones whose type and scale would make the set legal."""
    extra = [Scale.MAJOR] * vocation.extra_major if vocation else []
    extra += [Scale.MINOR] * vocation.extra_minor if vocation else []
    types = list(AdvantageType)
    blanks = [Advantage("", types[n % 2], scale) for n, scale in enumerate([*Scale, *extra])]
    return (*start.advantages, *blanks[len(start.advantages) :])
