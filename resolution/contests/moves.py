"""Saved moves in a contest form. A tap on one only fills in the form's own fields."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from characters import moves
from characters.files.lenient import Lenient
from characters.models import Character
from characters.moves import Saved
from resolution.contests.spec import AnySpec, Contestant
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import only
from rpgtools.refusal import Refusal


@dataclass(frozen=True)
class MoveFacts:
    """What a move comes to on the sheet as that is now."""

    line: str = ""
    number: str = ""
    unfit: str = ""  # why it can't be used


@dataclass(frozen=True)
class Offer:
    uid: str
    name: str
    choices: Any
    facts: MoveFacts
    chosen: bool = False


class MoveRules(ABC):
    """How a system's moves, of its `SheetSystem.move_type`, meet its contests."""

    role_names: Mapping[str, str] = {}
    role_buttons: Mapping[str, str] = {}  # for the roles that can also be filled by hand

    @abstractmethod
    def of(self, spec: AnySpec, side: Contestant[Any]) -> Lenient | None:
        """This side's choices as a move, if there is enough of them to save."""

    @abstractmethod
    def applied(self, spec: AnySpec, side: Contestant[Any], move: Any) -> AnySpec:
        """The contest, with this side making that move."""

    @abstractmethod
    def facts(self, character: Character, move: Any) -> MoveFacts: ...

    def suited(self, spec: AnySpec, side: Contestant[Any], saved: list[Saved]) -> list[Saved]:
        """Those that make sense in this contest."""
        return saved

    def keep_in_role(self, character: Character, role: str, move: Any) -> None:
        moves.remember(character, role, move)

    def offer(self, character: Character, saved: Saved) -> Offer:
        name = saved.name or self.role_names[saved.role]
        return Offer(saved.uid, name, saved.choices, self.facts(character, saved.choices))


def with_choices(spec: AnySpec, character: Character, choices: Any) -> AnySpec:
    sides = (replace(s, choices=choices) if s.character == character else s for s in spec.sides)
    return replace(spec, sides=tuple(sides))


def side_of(spec: AnySpec, character: Character) -> Contestant[Any]:
    return spec.sides[spec.characters.index(character)]


def on_offer(rules: MoveRules, spec: AnySpec, side: Contestant[Any], tapped: str) -> list[Offer]:
    """The one that these choices amount to is marked, and of two alike, the one that was tapped."""
    character, now = side.character, rules.of(spec, side)
    offers = [rules.offer(character, s) for s in rules.suited(spec, side, moves.of(character))]

    def is_made(offer: Offer) -> bool:
        then = rules.applied(spec, side, offer.choices)
        return not offer.facts.unfit and rules.of(then, side_of(then, character)) == now

    likeliest_first: Sequence[Offer] = sorted(offers, key=lambda offer: offer.uid != tapped)
    made = next(filter(is_made, likeliest_first), None) if now else None
    return [replace(offer, chosen=offer is made) for offer in offers]


def save(
    act: Act, rules: MoveRules, spec: AnySpec, character: Character, name: str, role: str = ""
) -> None:
    """Keep one side's choices under a name, or else in a role."""
    if (move := rules.of(spec, side_of(spec, character))) is None:
        raise Refusal("Choose what goes into the move first.")
    if unfit := rules.facts(character, move).unfit:
        raise Refusal(unfit)
    if role:
        rules.keep_in_role(character, role, move)
    else:
        moves.save(character, name, move)
    act.stale(only(character.seat))
