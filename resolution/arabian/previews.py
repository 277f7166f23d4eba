"""A roll before the dice fall: its pool and odds, what is missing, and who has to settle it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from characters.models import Character
from resolution.arabian import attack_previews, attacks, remedies, rounds
from resolution.arabian.rollers import NOTHING_TO_SHED, Roller, duel, needed, pool_is_open, roller
from resolution.arabian.rules import odds
from resolution.arabian.rules.pool import Pool
from resolution.arabian.spec import (
    UP_TO_THE_GM,
    Keep,
    Shed,
    Spec,
    Target,
    Terms,
    attackers,
    is_opposed,
)
from resolution.contests.verdict import BadChoice, NextStep, Preview
from rpgtools.chances import percentage
from rpgtools.text import listed, signed


def preview(spec: Spec, step: NextStep) -> Preview:
    own = [roller(spec, side) for side in spec.own]
    missing = _missing(spec, own)
    shown = Preview(
        missing=missing or attacks.why_not(spec),
        missing_to_ask=missing or _missing_to_ask(spec),
        bad_choices=list(_bad_choices(spec, own)),
        outlooks={side.character: _outlook(side) for side in own} if len(own) > 1 else {},
        button="Roll",
        more=_set_under_more(spec, own),
    )
    if all(side.pool for side in own):
        shown = _with_pools(shown, spec, own, NextStep.LOG if missing else step)
    return attack_previews.worded(shown, spec, own, step)


def _bad_choices(spec: Spec, own: list[Roller]) -> Iterator[BadChoice]:
    in_turn = len(attacks.in_pairs(spec)) > 1
    for side, found in zip(spec.own, own, strict=True):
        error = found.error
        if in_turn and found.pool and side.choices.faces:
            error = attacks.why_faces_do_not_fit(spec, side)
        if error:
            yield BadChoice(side.character, str(error), error.field)


def _set_under_more(spec: Spec, own: list[Roller]) -> list[str]:
    names = []
    for side in own:
        chosen, folded = side.choices, len(own) > 1 and not spec.terms.attack
        names += [
            side.aimed_for and f"aims for {side.aimed_for.label}",
            chosen.circumstance and f"circumstance {signed(chosen.circumstance)}",
            chosen.faces and "real dice",
            chosen.openly and "open roll",
            chosen.keep is Keep.ONCE and "just this once",
            spec.by_gm and len(own) > 1 and chosen.at_job is False and "lesser pool",
            folded and (chosen.function or chosen.specializations or chosen.gear) and "own pools",
        ]
    return [name for name in dict.fromkeys(names) if name and isinstance(name, str)]


def _with_pools(shown: Preview, spec: Spec, own: list[Roller], step: NextStep) -> Preview:
    pools = [side.pool for side in own if side.pool]
    if len(own) > 2 or (len(own) == 2 and not is_opposed(spec)):
        each = (f"{side.character} {_briefly(side)}" for side in own)
        return replace(shown, working="; ".join(each), button="Roll for them")
    if len(own) == 2:
        first, second = (f"{s.character}: {p.hand}" for s, p in zip(own, pools, strict=True))
        shown = replace(shown, working=f"{first}. {second}.")
    else:
        shown = replace(shown, working=pools[0].working, button=_button(spec, step, pools[0]))
    if not is_opposed(spec):
        return replace(shown, chance=own[0].chance if spec.by_gm or not spec.terms.secret else None)
    if chances := _known_duel(spec, own):
        who = f"{own[0].character} wins" if spec.by_gm else "to win"
        tie = percentage(chances.tie)
        return replace(shown, chance=chances.win, chance_of=f"{who}, {tie} a tie")
    return shown


def needs_gm(spec: Spec) -> bool:
    if not is_opposed(spec):
        return needed(spec) is None
    if not spec.answering:
        return bool(rounds.why_to_the_gm(spec))
    own = [side.character for side in spec.own]
    # Whoever asked for an answer has set the opposition, unless a sheet has changed under it.
    others = (
        roller(pair, side)
        for pair in attacks.in_pairs(spec)
        for side in pair.sides
        if side.character not in own
    )
    return any(side.error or side.pool is None for side in others)


def asked_together(spec: Spec) -> bool:
    """An NPC among PCs is there for each of them to roll against."""
    return is_opposed(spec) and not any(character.is_npc for character in spec.characters)


def describe(spec: Spec) -> str:
    sides = [roller(spec, side) for side in spec.sides]
    if sides[0].remedy:
        return sides[0].remedy.label
    for side in sides:
        if side.attacks and side.function and side.character.known_as(spec.audience).seen:
            aim = f", aiming for {side.aimed_for.label}" if side.aimed_for else ""
            return f"An attack with {side.function.label}{aim}"
    asked = [side for side in sides if side.character in spec.askable] or sides[:1]
    function = listed(dict.fromkeys(side.function.label for side in asked if side.function), "or")
    if is_opposed(spec) and not spec.by_gm:
        return f"An opposed roll of {function}"
    target = spec.terms.against
    return (
        f"{function}, {target}"
        if isinstance(target, Target) and not spec.terms.secret
        else function
    )


def why_pointless(terms: Terms, characters: Iterable[Character]) -> str:
    against = terms.against
    if isinstance(against, Shed) and not all(remedies.find(c, against) for c in characters):
        return f"{against.condition.label} can no longer be shed that way"
    return ""


def _missing(spec: Spec, own: list[Roller]) -> str:
    if any(side.function is None for side in own):
        if isinstance(spec.terms.against, Shed):
            return NOTHING_TO_SHED
        if spec.answering:
            return "This request no longer fits your sheet. Ask the GM to withdraw it."
        return (
            "Choose an attack, or a Function."
            if spec.by_gm and len(spec.teams) == 2
            else "Choose a Function."
        )
    if attack_previews.lacks_a_foe(spec):
        return attack_previews.CHOOSE_A_FOE
    left_to_gm = spec.terms.against == UP_TO_THE_GM and not spec.by_gm
    settled = is_opposed(spec) or needed(spec) is not None or left_to_gm
    return "" if settled or spec.answering else "Choose a target."


def _missing_to_ask(spec: Spec) -> str:
    if not is_opposed(spec):
        return spec.why_not_ask_each
    unasked = [side for side in spec.sides if side.character not in spec.askable]
    together = len(spec.askable) if asked_together(spec) else 1
    if together < len(spec.askable) and any(side.choices.faces for side in unasked):
        return "One throw of real dice can't meet several players. Clear it, or ask one at a time."
    if (
        together < len(spec.askable)
        and attackers(spec)
        and len({bool(s.choices.aim) for s in unasked}) > 1
    ):
        return "Only those who have a player can be asked. Roll for the others separately."
    return attacks.why_not(spec)


def _button(spec: Spec, step: NextStep, pool: Pool) -> str:
    if step is NextStep.GM:
        return "Send to the GM"
    if step is NextStep.PLAYERS:
        return f"{'Answer' if spec.answering else 'Challenge'} with {pool.hand.dice_only}"
    return f"Roll {pool.hand.dice_only}"


def _briefly(side: Roller) -> str:
    assert side.pool
    return str(side.pool.hand) + ("" if side.chance is None else f" · {percentage(side.chance)}")


def _outlook(side: Roller) -> str:
    """For the GM's list of several rollers, whose own fields are folded away."""
    if side.pool is None:
        return ""
    notes = [side.pool.working]
    if side.chance is not None:
        notes = [str(side.pool.hand), percentage(side.chance)]
    if side.attacks:
        notes.append(side.choices.intent)
    if side.choices.faces:
        notes.append(f"real dice: {' '.join(map(str, side.choices.faces))}")
    return " · ".join(notes)


def _known_duel(spec: Spec, own: list[Roller]) -> odds.Opposed | None:
    """The odds of the first of two sides, if this seat may know both pools."""
    if len(spec.sides) != 2:
        return None
    if spec.by_gm:
        return duel(*own)
    (other,) = spec.others
    # A challenged player has yet to choose, and until then the challenger's odds are unknown.
    if not spec.answering or other.awaited or not pool_is_open(opponent := roller(spec, other)):
        return None
    return duel(own[0], opponent)
