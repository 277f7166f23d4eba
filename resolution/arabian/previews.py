"""A roll before the dice fall: its pool and odds, what is missing, and who has to settle it."""

from collections.abc import Iterable
from dataclasses import replace

from characters.models import Character
from resolution.arabian import remedies
from resolution.arabian.rollers import NOTHING_TO_SHED, Roller, duel, needed, pool_is_open, roller
from resolution.arabian.rules import odds
from resolution.arabian.rules.pool import Pool
from resolution.arabian.spec import UP_TO_THE_GM, Shed, Spec, Target, Terms, is_opposed
from resolution.contests.verdict import BadChoice, NextStep, Preview
from rpgtools.chances import percentage
from rpgtools.text import listed

ONE_ON_ONE = "An attack is one against one. Roll each attack by itself."


def preview(spec: Spec, step: NextStep) -> Preview:
    own = [roller(spec, side) for side in spec.own]
    missing, attack = _missing(spec, own), spec.by_gm and any(side.attacks for side in own)
    shown = Preview(
        missing=missing or (ONE_ON_ONE if attack and len(own) > 2 else ""),
        missing_to_ask=missing or _missing_to_ask(spec, attack=attack),
        bad_choices=[BadChoice(s.character, str(s.error), s.error.field) for s in own if s.error],
        outlooks={side.character: _outlook(side) for side in own} if len(own) > 1 else {},
        button="Roll",
    )
    pools = [side.pool for side in own if side.pool]
    if len(pools) < len(own):
        return shown
    if len(own) > 2 or (len(own) == 2 and not is_opposed(spec)):
        return replace(shown, working="Tap a name to add to their pool.", button="Roll for them")
    if len(own) == 2:
        first, second = (f"{s.character}: {p.hand}" for s, p in zip(own, pools, strict=True))
        shown = replace(shown, working=f"{first}. {second}.")
    else:
        button = _button(spec, NextStep.LOG if missing else step, pools[0])
        shown = replace(shown, working=pools[0].working, button=button)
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
    # Whoever asked for an answer has set the opposition, unless a sheet has changed under it.
    others = (roller(spec, side) for side in spec.others)
    return not spec.answering or any(side.error or side.pool is None for side in others)


def asked_together(spec: Spec) -> bool:
    """An NPC among PCs is there for each of them to roll against."""
    return is_opposed(spec) and not any(character.is_npc for character in spec.characters)


def describe(spec: Spec) -> str:
    sides = [roller(spec, side) for side in spec.sides]
    if sides[0].remedy:
        return sides[0].remedy.label
    for side in sides:
        if side.attacks and side.function and not side.character.hidden:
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
        return "Choose a Function."
    left_to_gm = spec.terms.against == UP_TO_THE_GM and not spec.by_gm
    settled = is_opposed(spec) or needed(spec) is not None or left_to_gm
    return "" if settled or spec.answering else "Choose a target."


def _missing_to_ask(spec: Spec, *, attack: bool) -> str:
    if not is_opposed(spec):
        return spec.why_not_ask_each
    unasked = [side for side in spec.sides if side.character not in spec.askable]
    together = len(spec.askable) if asked_together(spec) else 1
    if together < len(spec.askable) and any(side.choices.faces for side in unasked):
        return "One throw of real dice can't meet several players. Clear it, or ask one at a time."
    return ONE_ON_ONE if attack and together + len(unasked) > 2 else ""


def _button(spec: Spec, step: NextStep, pool: Pool) -> str:
    if step is NextStep.GM:
        return "Send to the GM"
    if step is NextStep.PLAYERS:
        return f"{'Answer' if spec.answering else 'Challenge'} with {pool.hand.dice_only}"
    return f"Roll {pool.hand.dice_only}"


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
