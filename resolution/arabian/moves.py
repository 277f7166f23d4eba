"""Saved moves in Arabian Knights: a pool, and the aim or target that it is for."""

from dataclasses import replace

from characters.arabian.rules.moves import ATTACK, DEFENCE, Move
from characters.arabian.rules.sheet import Condition
from characters.models import Character
from characters.moves import Saved
from resolution.arabian import attacks, usual
from resolution.arabian.rollers import named_targets
from resolution.arabian.rules.dice import RuleError
from resolution.arabian.rules.pool import Pool
from resolution.arabian.spec import Shed, Side, Spec, Target, Terms, is_opposed
from resolution.contests.moves import MoveFacts, MoveRules, with_choices
from rpgtools.text import isolated, with_minus


class PoolMoves(MoveRules):
    role_names = {ATTACK: "Last attack", DEFENCE: "Usual defence"}
    role_buttons = {DEFENCE: "Make this the usual defence"}

    def of(self, spec: Spec, side: Side) -> Move | None:
        function, against = side.choices.function or spec.terms.function, spec.terms.against
        if function is None or isinstance(against, Shed):
            return None
        chosen = replace(side.choices, function=function, aim=None if against else side.choices.aim)
        target = against.name if isinstance(against, Target) else ""
        return usual.move_of(side.character, chosen).model_copy(update={"target": target})

    def applied(self, spec: Spec, side: Side, move: Move) -> Spec:
        chosen = usual.making(side.character, side.choices, move)
        if not _sets_the_terms(spec):
            aim = side.choices.aim and (move.aim or side.choices.aim)
            return with_choices(spec, side.character, replace(chosen, aim=aim))
        against = None
        if not move.aim and len(spec.sides) == 1:
            before = None if isinstance(spec.terms.against, Shed) else spec.terms.against
            against = named_targets(spec.campaign).get(move.target, before)
        spec = replace(spec, terms=Terms(move.function, against, spec.terms.secret))
        return with_choices(spec, side.character, replace(chosen, function=None))

    def facts(self, character: Character, move: Move) -> MoveFacts:
        try:
            pool = usual.pool_of(character, move)
        except RuleError as error:
            return MoveFacts(unfit=str(error))
        notes = [
            f"Aims for {move.aim.label}" if isinstance(move.aim, Condition) else "",
            _briefly(pool),
        ]
        if move.target and character.campaign:
            target = named_targets(character.campaign).get(move.target)
            notes.append(str(target or f"“{move.target}” is no longer a target"))
        automatic = f"+{pool.hand.automatic}" if pool.hand.automatic else ""
        return MoveFacts(" · ".join(filter(None, notes)), f"{pool.hand.dice}{automatic}")

    def suited(self, spec: Spec, side: Side, saved: list[Saved]) -> list[Saved]:
        named = [each for each in saved if each.name]
        kept = [each.choices for each in named]
        last = [each for each in saved if each.role == ATTACK and each.choices not in kept]
        attacking = [each for each in (*named, *last) if each.choices.aim]
        others = [each for each in named if not each.choices.aim]
        if _sets_the_terms(spec):
            return others if spec.by_gm else attacking + others
        if attacks.knowingly_defends(spec, side):
            defence = [each for each in saved if each.role == DEFENCE]
            return defence + [each for each in others if not each.choices.target]
        if side.choices.aim and attacks.seen_opponents(spec, side):
            return attacking
        function = (is_opposed(spec) and side.choices.function) or spec.terms.function
        return [each for each in others if each.choices.function is function]

    def keep_in_role(self, character: Character, role: str, move: Move) -> None:
        usual.keep_defence(character, move)


def _briefly(pool: Pool) -> str:
    """For instance "Fight 3, Bruised −2, Knives": a single die goes without saying."""
    first, *others = pool.terms
    others.sort(key=lambda term: term.dice >= 0)  # a narrow tile cuts off the end
    rest = (isolated(t.label) + ("" if t.dice == 1 else f" {with_minus(t.dice)}") for t in others)
    return ", ".join([f"{first.label} {first.dice}", *rest])


def _sets_the_terms(spec: Spec) -> bool:
    """Whether the Function and the target are this one side's to choose."""
    return len(spec.sides) == 1 if spec.by_gm else not spec.answering
