"""House rules of an attack: who defends and with what, and how several attackers take turns."""

from dataclasses import replace

from characters import moves, pieces
from characters.arabian.rules.moves import ATTACK
from characters.arabian.store import sheet_of
from resolution.arabian import usual
from resolution.arabian.models import Stake
from resolution.arabian.rollers import roller
from resolution.arabian.rules.dice import RuleError, first_throw
from resolution.arabian.spec import Choices, Keep, Side, Spec, attackers, defenders, is_opposed
from resolution.contests.moves import with_choices
from resolution.models import Contest, Progress
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import only

ONE_TARGET = "Several can attack one, or one several. Choose a single target or a single attacker."
NO_STRIKING_BACK = "Only one against one can both attack. Choose who defends."
ALLIES_ALIKE = "Allies all attack or all defend. Give each an attack, or take one out of the roll."
ONE_THROW = "One throw of real dice can't serve for several rolls. Type the faces of each in turn."


def why_not(spec: Spec) -> str:
    """What keeps this from being rolled as one attack, or as several in turn."""
    attacking, defending = attackers(spec), defenders(spec)
    if len(spec.sides) <= 2 or not attacking:
        return ""
    if not defending:
        return NO_STRIKING_BACK
    if any(len({bool(side.choices.aim) for side in team}) > 1 for team in spec.teams):
        return ALLIES_ALIKE
    return ONE_TARGET if min(len(attacking), len(defending)) > 1 else ""


def in_pairs(spec: Spec) -> list[Spec]:
    """Each attacker against a fresh defence. No harm is done before the last has been rolled.

    Whoever is in every pair spends an Active Advantage on the first, and gives real dice in turn.
    """
    if len(spec.sides) <= 2 or not attackers(spec) or why_not(spec):
        return [spec]
    pairs = [(attacker, defender) for attacker in attackers(spec) for defender in defenders(spec)]
    place = 0 if len(attackers(spec)) == 1 else 1
    shared, specs = pairs[0][place], []
    for number, pair in enumerate(pairs):
        sides = list(pair)
        one = replace(spec, sides=pair, throws_before=2 * number)
        sides[place], shared = _take_turn(one, shared, last=number == len(pairs) - 1)
        one = replace(one, sides=tuple(sides))
        specs.append(replace(one, waiting=None, words="", part_of=spec.waiting) if number else one)
    return specs


def why_faces_do_not_fit(spec: Spec, side: Side) -> RuleError | None:
    """For real dice that must last this side through several pairs."""
    for pair in in_pairs(spec):
        for each in pair.sides:
            if each.character == side.character:
                if error := roller(pair, each).error:
                    return error
                if side.choices.faces and not each.choices.faces:
                    return RuleError(ONE_THROW, "faces")
    return None


def _take_turn(pair: Spec, side: Side, *, last: bool) -> tuple[Side, Side]:
    """The side as it makes this roll, and as it is left for the next."""
    chosen = side.choices
    found, faces = roller(pair, side), chosen.faces
    if found.pool and not last:
        faces = first_throw(found.pool.hand, faces, exploding=found.settings.exploding)
    left = replace(
        chosen,
        faces=chosen.faces[len(faces) :],
        advantages=usual.passive_only(side.character, chosen.advantages),
    )
    return replace(side, choices=replace(chosen, faces=faces)), replace(side, choices=left)


def seen_opponents(spec: Spec, side: Side) -> list[Side]:
    """Those whom this seat knows of. To a player, an unseen one is like any hidden target."""
    others = (each for team in spec.teams if side not in team for each in team)
    return [each for each in others if is_opposed(spec) and each.character.known_as(spec.seat).seen]


def knowingly_defends(spec: Spec, side: Side) -> bool:
    return not side.choices.aim and any(each.choices.aim for each in seen_opponents(spec, side))


def with_usual_defences(spec: Spec) -> Spec:
    """Whoever a player attacks meets it with their usual defence, unless someone changes that."""
    if spec.by_gm or spec.waiting:
        return spec
    for side in defenders(spec):
        if move := usual.defence(side.character):
            spec = with_choices(spec, side.character, usual.making(side.character, Choices(), move))
    return spec


def remember(act: Act, spec: Spec) -> None:
    """Keep the attack or the defence that this seat chose. A GM's choice is never a player's."""
    for side in spec.own if attackers(spec) else ():
        character, chosen = side.character, side.choices
        function = chosen.function or spec.terms.function
        if function is None or character.seat not in (None, act.seat):
            continue
        move, changed = usual.move_of(character, replace(chosen, function=function)), False
        if chosen.aim and not sheet_of(character).pools and seen_opponents(spec, side):
            changed = moves.remember(character, ATTACK, move)
        elif knowingly_defends(spec, side) and spec.answering and chosen.keep is not Keep.ONCE:
            ask_first = None if chosen.keep is None else chosen.keep is Keep.ASK_FIRST
            changed = usual.keep_defence(character, move, ask_first=ask_first)
        if changed:
            act.redraw(only(character.seat), pieces.card(character), pieces.QUEUE)


def let_tie_stand(contest: Contest) -> None:
    """A tied attack changes nothing, so it waits for no ruling."""
    stakes = Stake.objects.filter(contest=contest, heals=False)
    if contest.progress == Progress.TIED and stakes.exists():
        contest.progress = Progress.SETTLED
        contest.save(update_fields=["progress"])
