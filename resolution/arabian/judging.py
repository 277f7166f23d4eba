"""The roll itself, and its verdict."""

from dataclasses import dataclass, replace

from resolution.arabian.remedies import Remedy
from resolution.arabian.rollers import Roller, duel, pool_is_open, roller
from resolution.arabian.rules.dice import LOWEST_SUCCESS, TACTICS_FACE, Score, score
from resolution.arabian.rules.outcome import against_opponent, against_target
from resolution.arabian.rules.pool import Choice, Pool
from resolution.arabian.spec import Spec, is_opposed
from resolution.contests.dice import throw_for
from resolution.contests.verdict import SideResult, Verdict
from resolution.dice.derive import Throw
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Reach
from rpgtools.campaigns.words import Words
from rpgtools.text import counted, listed


@dataclass(frozen=True)
class Rolled:
    side: Roller
    choice: Choice
    pool: Pool
    throw: Throw
    score: Score


@dataclass(frozen=True)
class Facts:
    """What the follow-up to a logged roll needs."""

    rolls: list[Rolled]
    opposed: bool
    remedy: Remedy | None


def judge(act: Act, spec: Spec) -> Verdict:
    sides = [roller(spec, side) for side in spec.sides]
    rolls = [_roll(act, spec, side) for side in sides]
    verdict = _opposed(spec, rolls) if is_opposed(spec) else _against_target(spec, rolls)
    facts = Facts(rolls, verdict.opposed, sides[0].remedy)
    return replace(verdict, extra=_secret_odds(verdict, sides), facts=facts)


def _roll(act: Act, spec: Spec, side: Roller) -> Rolled:
    assert side.choice
    assert side.pool
    hand, settings = side.pool.hand, side.settings
    if side.choices.faces:
        throw = Throw(6, hand.dice, settings.exploding, side.choices.faces)
    else:
        explode, openly = settings.exploding, side.choices.openly
        throw = throw_for(
            act, spec, side.character, sides=6, count=hand.dice, explode=explode, openly=openly
        )
    scored = score(hand, throw.faces, exploding=settings.exploding, tactics=settings.tactics)
    return Rolled(side, side.choice, side.pool, throw, scored)


def _against_target(spec: Spec, rolls: list[Rolled]) -> Verdict:
    results = []
    for roll in rolls:
        successes, needed = roll.score.successes, roll.side.needed
        assert needed is not None
        result = _result(roll, against_target(successes, needed))
        if spec.terms.secret:
            results.append(replace(result, score=counted(successes, "success", "successes")))
        else:
            said = f"{successes} {'against' if successes > needed else 'of'} {needed}"
            results.append(replace(result, score=said, chance=roll.side.chance))
    function = rolls[0].choice.function.label
    if remedy := rolls[0].side.remedy:
        return Verdict(results, ground=function, deed=remedy.deed)
    if spec.terms.secret:
        return Verdict(results, ground=function, why=f"Against {spec.terms.against}.")
    return Verdict(results, ground=f"{function}, {spec.terms.against}")


def _opposed(spec: Spec, rolls: list[Rolled]) -> Verdict:
    """Ruling: the best roll among allies stands for them all."""
    own = {roll.side.character: roll.score.successes for roll in rolls}
    teams = [[side.character for side in team] for team in spec.teams]
    best = [max(own[character] for character in team) for team in teams]
    attackers = sum(roll.side.attacks for roll in rolls) if len(rolls) == 2 else 0
    rolls = sorted(rolls, key=lambda roll: not roll.side.attacks)
    sides = [roll.side for roll in rolls]
    scores = sorted(best, reverse=True)
    results = []
    for roll in rolls:
        team = next(n for n, members in enumerate(teams) if roll.side.character in members)
        best_other = max(score for n, score in enumerate(best) if n != team)
        result = _result(roll, against_opponent(best[team], best_other))
        place = scores.index(best[team]) + 1 if len(teams) > 2 else 0
        chance = _chance_to_win(roll.side, sides, secrets=False)
        results.append(replace(result, place=place, chance=chance))
    return Verdict(
        results,
        opposed=True,
        ground=listed(dict.fromkeys(roll.choice.function.label for roll in rolls)),
        deed=("", "attacks", "fights")[attackers],
        score=" to ".join(map(str, scores)),
    )


def _chance_to_win(side: Roller, sides: list[Roller], *, secrets: bool) -> float | None:
    """Of one of two sides. Without `secrets`, only if the other's pool is open."""
    other, *more = (each for each in sides if each is not side)
    chances = None if more or not (secrets or pool_is_open(other)) else duel(side, other)
    return chances.win if chances else None


def _secret_odds(verdict: Verdict, sides: list[Roller]) -> list[Words]:
    """The chances that would give a hidden number away, kept for the GM's statistics."""
    told = [result.character for result in verdict.results if result.chance is not None]
    parts = []
    for side in sides:
        chance = _chance_to_win(side, sides, secrets=True) if verdict.opposed else side.chance
        if (who := side.character) not in told and chance is not None:
            parts.append(Words(working=str(who), chance=chance, subject=who.uid, reach=Reach.GM))
    return parts


def _result(roll: Rolled, outcome: str) -> SideResult:
    side, scored = roll.side, roll.score
    badges = [
        f"+{scored.automatic} automatic" if scored.automatic else "",
        f"{scored.tactics} Tactics" if scored.tactics and not side.character.is_npc else "",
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
        openly=side.choices.openly,
    )
