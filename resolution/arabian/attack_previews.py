"""How an attack is put into words before it is rolled, for the GM, an attacker and a defender."""

from dataclasses import replace

from resolution.arabian import attacks, rounds, usual
from resolution.arabian.rollers import Roller, duel
from resolution.arabian.spec import Keep, Side, Spec, attackers, defenders
from resolution.contests.verdict import NextStep, Preview
from rpgtools.chances import percentage
from rpgtools.text import listed

CHOOSE_A_FOE = "Tap whom to attack."
KEPT = {
    Keep.USUAL: "Next time, this defence is rolled for you.",
    Keep.ASK_FIRST: "Kept as your usual defence.",
}


def worded(shown: Preview, spec: Spec, own: list[Roller], step: NextStep) -> Preview:
    if spec.by_gm:
        return _for_gm(shown, spec, own) if attackers(spec) else shown
    if spec.answering:
        return _for_answer(shown, spec, own[0], step)
    return _for_attempt(shown, spec, own[0], step)


def lacks_a_foe(spec: Spec) -> bool:
    alone = len(spec.sides) == 1 and spec.terms.against is None
    return alone and not (spec.by_gm or spec.answering) and spec.sides[0].choices.aim is not None


def _for_gm(shown: Preview, spec: Spec, own: list[Roller]) -> Preview:
    attacking, defending = attackers(spec), defenders(spec)
    names = listed(str(side.character) for side in attacking)
    sentence = f"{names} fight"
    if defending:
        targets = listed(str(side.character) for side in defending)
        sentence = f"{names} {'attacks' if len(attacking) == 1 else 'attack'} {targets}"
    shown = replace(shown, sentence=sentence, button="Attack", ask_button="Ask first")
    if {side.team for side in attacking} == {side.team for side in spec.actors}:
        shown = replace(shown, roles=("Attacks", "Target"))
    if why := attacks.why_not(spec):
        return replace(shown, working="", note=why)
    if defending and all(side.pool for side in own):
        blows, guards = ([s for s in own if s.attacks == attacks] for attacks in (True, False))
        shown = replace(shown, working=f"{_pools(blows)}, against {_defence(spec, guards)}")
        shown = _with_chance_to_hit(shown, blows, guards)
    to_ask = [
        f"{side.character} {why}"
        for side in defending
        if not spec.waiting and side.character in spec.askable
        if spec.audience.includes(side.character.seat) and (why := usual.why_ask(side.character))
    ]
    if to_ask:
        note = f"{listed(to_ask)}, so their player chooses it."
        return replace(
            shown, asks_first=True, ask_button="Attack", button="Roll for them", note=note
        )
    if len(spec.askable) == len(spec.sides) and not spec.waiting:
        return replace(shown, ask_button="", button="Roll for them")
    return replace(shown, note=_gm_reminder(spec))


def _with_chance_to_hit(shown: Preview, blows: list[Roller], guards: list[Roller]) -> Preview:
    """Where one figure is true of every blow. An Active Advantage helps in the first alone."""
    first, *others = [duel(blow, guard) for blow in blows for guard in guards] or [None]
    if first is None or any(other != first for other in others):
        return shown
    if not others:
        return replace(shown, chance=first.win, chance_of=f"to hit, {percentage(first.tie)} a tie")
    if any(map(_spends_an_advantage, [*blows, *guards])):
        return shown
    return replace(shown, chance=first.win, chance_of="each to hit")


def _spends_an_advantage(side: Roller) -> bool:
    chosen = side.choices.advantages
    return usual.passive_only(side.character, chosen) != chosen


def _pools(sides: list[Roller]) -> str:
    pools = [side.pool for side in sides if side.pool]
    if len(sides) == 1:
        return pools[0].working
    if len({pool.hand for pool in pools}) == 1:
        return f"{pools[0].hand} each"
    return listed(f"{s.character} with {p.hand}" for s, p in zip(sides, pools, strict=True))


def _defence(spec: Spec, sides: list[Roller]) -> str:
    side, *others = sides
    move = None if others else usual.defence(side.character)
    is_usual = move and usual.pool_of(side.character, move) == side.pool
    return f"the usual defence: {_pools(sides)}" if is_usual else _pools(sides)


def _gm_reminder(spec: Spec) -> str:
    """The GM is told what is out of turn, and never refused."""
    if (now := rounds.current(spec.seat)) is None:
        return ""
    out = [f"{c} is out of the fight." for c in spec.characters if c.pk in now.out]
    acted = [s.character for s in attackers(spec) if s.character.pk in now.acted]
    return " ".join([*out, *(f"{c} has acted this round." for c in acted)])


def _for_attempt(shown: Preview, spec: Spec, own: Roller, step: NextStep) -> Preview:
    in_rounds = rounds.current(spec.seat) is not None
    if in_rounds and step is NextStep.GM and len(spec.sides) > 1:
        shown = replace(shown, note=f"{rounds.why_to_the_gm(spec)}, so this goes to the GM.")
    if lacks_a_foe(spec):
        shown = replace(shown, note=CHOOSE_A_FOE)
    elif not own.attacks or (step is NextStep.GM and not in_rounds):
        return shown
    elif step is NextStep.GM:
        return replace(shown, button="Attack via the GM")
    elif step is NextStep.PLAYERS:
        shown = replace(shown, note="Their player chooses a defence.")
    return replace(shown, button=f"Attack with {own.pool.hand.dice_only}" if own.pool else "Attack")


def _for_answer(shown: Preview, spec: Spec, own: Roller, step: NextStep) -> Preview:
    (side,) = spec.own
    opponents = attacks.seen_opponents(spec, side)
    if attacking := [each for each in opponents if each.choices.aim]:
        verb = "attacks" if len(attacking) == 1 else "attack"
        shown = replace(shown, sentence=f"{_names(spec, attacking)} {verb} you")
    elif own.attacks and opponents:
        shown = replace(shown, sentence=f"You attack {_names(spec, opponents)}")
    else:
        return shown
    if not own.attacks:
        shown = replace(shown, note=KEPT.get(side.choices.keep or Keep.USUAL, ""))
    if own.pool and step is NextStep.LOG:
        verb = "Attack" if own.attacks else "Defend"
        shown = replace(shown, button=f"{verb} with {own.pool.hand.dice_only}")
    return shown


def _names(spec: Spec, sides: list[Side]) -> str:
    return listed(side.known_as or side.character.known_as(spec.seat).name for side in sides)
