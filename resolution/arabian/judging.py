"""A filled-in contest form: its preview, and the roll itself. Both read the same `Roll.pool`."""

from dataclasses import dataclass, replace
from typing import cast

from characters.visibility import sheet_is_open
from resolution.arabian.rules import odds
from resolution.arabian.rules.dice import LOWEST_SUCCESS, TACTICS_FACE, Score, score
from resolution.arabian.rules.outcome import against_opponent, against_target
from resolution.arabian.rules.pool import Pool
from resolution.arabian.side import Roll
from resolution.arabian.terms import UP_TO_THE_GM, Terms
from resolution.contests.draft import Draft
from resolution.contests.verdict import Preview, SideResult, Verdict
from resolution.dice.derive import Throw
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Reach
from rpgtools.campaigns.words import Words
from rpgtools.text import counted, listed

ONE_ON_ONE = "An attack is one against one. Roll each attack by itself."


@dataclass(frozen=True)
class Rolled:
    side: Roll
    pool: Pool
    throw: Throw
    score: Score


@dataclass(frozen=True)
class Facts:
    """What the follow-up to a logged roll needs."""

    terms: Terms
    rolls: list[Rolled]


def parts(draft: Draft) -> tuple[Terms, list[Roll]]:
    return cast(Terms, draft.terms), cast(list[Roll], draft.sides)


def needs_gm(draft: Draft) -> bool:
    terms, sides = parts(draft)
    if any(side.errors or side.pool is None for side in sides):
        return True  # an opponent's sheet has changed since their choices were made
    if terms.opposed:
        return not draft.answering  # whoever asked for an answer has set the opposition
    return terms.needed is None


def describe(draft: Draft) -> str:
    terms, sides = parts(draft)
    if terms.mending:
        return terms.mending.label
    asked = [side for side in sides if side.character in draft.askable] or sides[:1]
    function = listed(dict.fromkeys(side.rolled.label for side in asked if side.rolled), "or")
    for side in sides:
        if side.attacks and side.rolled and not side.character.hidden:
            aim = f", aiming for {side.aimed_for.label}" if side.aimed_for else ""
            return f"An attack with {side.rolled.label}{aim}"
    if terms.opposed and not draft.seat.is_gm:
        return f"An opposed roll of {function}"
    return function if terms.needed is None or terms.hidden else f"{function}, {terms.target_name}"


def preview(draft: Draft) -> Preview:
    terms, sides = parts(draft)
    own = cast(list[Roll], draft.own)
    missing = _missing(draft, terms, own)
    crowded = any(side.attacks for side in own) and draft.seat.is_gm
    shown = Preview(
        missing=missing or (ONE_ON_ONE if crowded and len(sides) > 2 else ""),
        missing_to_ask=missing or _missing_to_ask(draft, terms, attack=crowded),
        button="Roll",
    )
    pools = [side.pool for side in own if side.pool]
    if not own or len(pools) < len(own):
        return shown
    if len(own) > 2 or (len(own) == 2 and not terms.opposed):
        return replace(shown, working="Tap a name to add to their pool.", button="Roll for them")
    if len(own) == 2:
        first, second = (f"{s.character}: {p.hand}" for s, p in zip(own, pools, strict=True))
        shown = replace(shown, working=f"{first}. {second}.")
    else:
        shown = replace(shown, working=pools[0].working, button=_button(draft, terms, pools[0]))
    if not terms.opposed:
        return replace(
            shown, chance=own[0].chance if draft.seat.is_gm or not terms.hidden else None
        )
    # A challenged player has yet to choose, and until then the challenger's odds are unknown.
    known = draft.seat.is_gm or (draft.answering and _all_answered(draft))
    if known and (duel := _duel(own[0], sides, secrets=draft.seat.is_gm)):
        who = f"{own[0].character} wins" if draft.seat.is_gm else "to win"
        return replace(shown, chance=duel.win, chance_of=f"{who}, {odds.percent(duel.tie)} a tie")
    return shown


def _missing(draft: Draft, terms: Terms, own: list[Roll]) -> str:
    if any(side.rolled is None for side in own):
        if draft.answering:
            return "This request no longer fits your sheet. Ask the GM to withdraw it."
        return "Choose a Function."
    settled = terms.opposed or terms.needed is not None or terms.value("target") == UP_TO_THE_GM
    return "" if settled or draft.answering else "Choose a target."


def _missing_to_ask(draft: Draft, terms: Terms, *, attack: bool) -> str:
    unasked = [str(c) for c in draft.contestants if c not in draft.askable]
    if unasked and not terms.opposed:
        return f"There is no player to ask for {listed(unasked)}. Roll for them separately."
    together = 1 if terms.must_oppose else len(draft.askable)
    return ONE_ON_ONE if attack and together + len(unasked) > 2 else ""


def _button(draft: Draft, terms: Terms, pool: Pool) -> str:
    if not (draft.seat.is_gm or draft.answering):
        if draft.challenged:
            return f"Challenge with {pool.hand.dice_only}"
        if terms.opposed or terms.value("target") == UP_TO_THE_GM:
            return "Send to the GM"
    return f"Roll {pool.hand.dice_only}"


def _all_answered(draft: Draft) -> bool:
    return sum(side.awaited for side in draft.stored) == 1


def _duel(side: Roll, sides: list[Roll], *, secrets: bool) -> odds.Opposed | None:
    """One side's odds against the other. Without `secrets`, only if the other's pool is open."""
    others = [other for other in sides if other is not side]
    if len(others) != 1 or side.pool is None or others[0].pool is None:
        return None
    other = others[0].character
    is_open = sheet_is_open(other) or (others[0].value("openly") and not other.hidden)
    if not (secrets or is_open):
        return None
    return odds.opposed(side.pool.hand, others[0].pool.hand, exploding=side.settings.exploding)


def judge(draft: Draft, act: Act) -> Verdict:
    terms, sides = parts(draft)
    rolls = [_roll(draft, act, side) for side in sides]
    verdict = _opposed(rolls) if terms.opposed else _against_target(terms, rolls)
    return replace(verdict, extra=_secret_odds(verdict, sides), facts=Facts(terms, rolls))


def _secret_odds(verdict: Verdict, sides: list[Roll]) -> list[Words]:
    """The chances that would give a hidden number away, kept for the GM's statistics."""
    told = [showing.character for showing in verdict.results if showing.chance is not None]
    parts = []
    for side in sides:
        duel = _duel(side, sides, secrets=True) if verdict.opposed else None
        who, chance = side.character, duel.win if duel else side.chance
        if who not in told and chance is not None:
            parts.append(Words(working=str(who), chance=chance, subject=who.uid, reach=Reach.GM))
    return parts


def _roll(draft: Draft, act: Act, side: Roll) -> Rolled:
    assert side.pool
    hand, settings = side.pool.hand, side.settings
    if side.typed:
        throw = Throw(6, hand.dice, settings.exploding, side.typed)
    else:
        openly = bool(side.value("openly"))
        throw = draft.throw(act, side, 6, hand.dice, explode=settings.exploding, openly=openly)
    scored = score(hand, throw.faces, exploding=settings.exploding, tactics=settings.tactics)
    return Rolled(side, side.pool, throw, scored)


def _against_target(terms: Terms, rolls: list[Rolled]) -> Verdict:
    assert terms.needed is not None and terms.chosen_function
    results = []
    for roll in rolls:
        successes = roll.score.successes
        showing = _result(roll, against_target(successes, terms.needed))
        if terms.hidden:
            results.append(replace(showing, score=counted(successes, "success", "successes")))
        else:
            said = f"{successes} {'against' if successes > terms.needed else 'of'} {terms.needed}"
            results.append(replace(showing, score=said, chance=roll.side.chance))
    function = terms.chosen_function.label
    if terms.mending:
        return Verdict(results, ground=function, deed=terms.mending.deed)
    if terms.hidden:
        return Verdict(results, ground=function, why=f"Against {terms.target_name}.")
    return Verdict(results, ground=f"{function}, {terms.target_name}")


def _opposed(rolls: list[Rolled]) -> Verdict:
    attackers = sum(roll.side.attacks for roll in rolls) if len(rolls) == 2 else 0
    rolls = sorted(rolls, key=lambda roll: not roll.side.attacks)
    sides = [roll.side for roll in rolls]
    scores = sorted((roll.score.successes for roll in rolls), reverse=True)
    results = []
    for roll in rolls:
        best_other = max(other.score.successes for other in rolls if other is not roll)
        showing = _result(roll, against_opponent(roll.score.successes, best_other))
        duel = _duel(roll.side, sides, secrets=False)
        place = scores.index(roll.score.successes) + 1 if len(rolls) > 2 else 0
        results.append(replace(showing, place=place, chance=duel.win if duel else None))
    return Verdict(
        results,
        opposed=True,
        ground=listed(dict.fromkeys(side.rolled.label for side in sides if side.rolled)),
        deed=("", "attacks", "fights")[attackers],
        score=" to ".join(map(str, scores)),
    )


def _result(roll: Rolled, outcome: str) -> SideResult:
    side, scored = roll.side, roll.score
    badges = [
        f"+{scored.automatic} automatic" if scored.automatic else "",
        f"{scored.tactics} Tactics" if scored.tactics else "",
        f"Aims for {side.aimed_for.label}" if side.aimed_for else "",
    ]
    tactics = TACTICS_FACE if side.settings.tactics else None
    marks = ("h" if f >= LOWEST_SUCCESS else "s" if f == tactics else "-" for f in roll.throw.faces)
    return SideResult(
        side.character,
        outcome,
        working=roll.pool.working,
        throw=roll.throw,
        marks="".join(marks),
        badges=tuple(filter(None, badges)),
        openly=bool(side.value("openly")),
    )
