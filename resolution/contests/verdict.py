"""How a system reports a contest, before and after."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from characters.models import Character
from resolution.contests.spec import AnySpec, in_teams
from resolution.dice.derive import Throw
from rpgtools.campaigns.models import Outcome
from rpgtools.campaigns.words import Words
from rpgtools.text import listed

Outcomes = Sequence[tuple[Character, str]]  # each side, with its outcome so far


@dataclass(frozen=True)
class SideResult:
    """How one side did.

    The working, dice and chance go to those who may read that character's sheet, or to all if
    `openly`. So they must say nothing about any other side, nor about a hidden target.
    """

    character: Character
    outcome: str  # success, failure or tie when unopposed; win, loss or tie when opposed
    place: int = 0  # from 1, when three or more are ranked
    score: str = ""  # public, such as "3 of 2"
    working: str = ""
    throw: Throw | None = None
    marks: str = ""
    badges: tuple[str, ...] = ()
    chance: float | None = None
    openly: bool = False
    team: int = 0  # `with_teams` fills it in


@dataclass(frozen=True)
class Verdict:
    results: Sequence[SideResult]
    opposed: bool = False
    ground: str = ""  # public: what it was fought on, such as "Warfare"
    deed: str = ""  # public: follows the first name in place of the ground, as in "attacks"
    score: str = ""  # public, when opposed: "4 to 2"
    why: str = ""  # for the GM alone: what decided it
    extra: Sequence[Words] = ()  # further parts; they are sealed if the contest is blind
    facts: Any = None  # for the system's own `published`


class NextStep(Enum):
    """Where a contest goes when the main button is pressed."""

    LOG = auto()
    PLAYERS = auto()  # to another player, for their choices
    GM = auto()


@dataclass(frozen=True)
class BadChoice:
    """A choice that the rules or the sheet do not allow."""

    character: Character
    message: str
    field: str | None = None  # where it stands on that side's form


@dataclass(frozen=True)
class Preview:
    missing: str = ""  # what must be chosen before it can be settled or sent
    missing_to_ask: str = ""  # what must be chosen before the GM can ask players
    bad_choices: Sequence[BadChoice] = ()
    working: str = ""  # the running total, which stays in view
    outlooks: Mapping[Character, str] = field(default_factory=dict)  # a few words for each side
    chance: float | None = None
    chance_of: str = "to succeed"
    button: str = ""  # in place of "Publish" or "Send to the GM"
    ask_button: str = ""  # in place of "Ask 2 players"
    asks_first: bool = False  # the GM's main button is the one that asks
    note: str = ""  # beside the button: what else a press will do
    sentence: str = ""  # what will happen, in place of "Odo against the bandit"
    roles: tuple[str, str] = ("Acts", "Opposes")  # on the cards of the two teams
    more: Sequence[str] = ()  # names whatever is set under "More"
    verdict: Verdict | None = None  # for the GM alone, and only where no dice decide it
    premature: str = ""  # what the GM should choose first, although they may publish without it
    folds_why: bool = False  # the form's own numbers explain the verdict

    @property
    def rulings(self) -> list[tuple[str, str]]:
        """The outcomes that the GM may put in the place of the previewed one."""
        if self.verdict is None:
            return []
        sides = [(result.character, result.outcome) for result in self.verdict.results]
        teams = [result.team for result in self.verdict.results]
        return rulings(sides, teams, opposed=self.verdict.opposed) + exceptions(sides)


def with_teams(verdict: Verdict, spec: AnySpec) -> Verdict:
    teams = {side.character: side.team for side in spec.sides}
    return replace(verdict, results=[replace(r, team=teams[r.character]) for r in verdict.results])


def overruled(verdict: Verdict, winner: str) -> Verdict:
    """The verdict with the GM's outcome: one of `rulings` or `exceptions`."""
    before = {s.character.uid: s.outcome for s in verdict.results}
    outcomes = ruled_outcomes(before, winner, [s.team for s in verdict.results])
    rest = sorted({s.place for s in verdict.results if s.character.uid != winner})
    results = []
    for result, outcome in zip(verdict.results, outcomes, strict=True):
        place = 1 if outcome != Outcome.LOSS else rest.index(result.place) + 2
        results.append(replace(result, outcome=outcome, place=result.place and place))
    return replace(verdict, results=results)


def ruled_outcomes(before: Mapping[str, str], winner: str, teams: Sequence[int]) -> list[str]:
    """The sides' outcomes, given by id, after one of `rulings` or `exceptions`."""
    outcome, _, whose = winner.partition(":")
    if outcome not in Outcome.values:
        allies = next((team for team in in_teams(list(before), teams) if winner in team), [])
        return [Outcome.WIN if uid in allies else Outcome.LOSS for uid in before]
    # Where only some are tied, the others' outcomes were never in doubt.
    ruled = [whose] if whose else [uid for uid in before if before[uid] == Outcome.TIE] or before
    return [outcome if uid in ruled else was for uid, was in before.items()]


def rulings(sides: Outcomes, teams: Sequence[int], *, opposed: bool) -> list[tuple[str, str]]:
    """The outcomes that a GM can choose from."""
    if opposed:
        grouped = in_teams([character for character, _ in sides], teams)
        wins = [(t[0].uid, declaration([Outcome.WIN] * len(t), list(map(str, t)))) for t in grouped]
        return [*wins, (Outcome.TIE, "Stalemate")]
    return [(Outcome.SUCCESS, "Success"), (Outcome.FAILURE, "Failure"), (Outcome.TIE, "Stalemate")]


def exceptions(sides: Outcomes) -> list[tuple[str, str]]:
    """Where several each faced a target, the rulings that turn round the outcome of just one."""
    turned: dict[str, tuple[str, str]] = {
        Outcome.SUCCESS: (Outcome.FAILURE, "fails"),
        Outcome.FAILURE: (Outcome.SUCCESS, "succeeds"),
    }
    return [
        (f"{turned[was][0]}:{character.uid}", f"{character} {turned[was][1]}")
        for character, was in sides
        if was in turned and len(sides) > 1
    ]


def headline(verdict: Verdict, names: Sequence[str]) -> str:
    teams = [listed(team) for team in in_teams(names, [side.team for side in verdict.results])]
    pair = verdict.opposed and len(teams) == 2
    if verdict.deed:
        return " ".join(
            [teams[0], verdict.deed, teams[1]] if pair else [listed(names), verdict.deed]
        )
    who = " against ".join(teams) if pair else listed(names)
    return f"{who}: {verdict.ground}" if verdict.ground else who


def declaration(outcomes: Sequence[str], names: Sequence[str]) -> str:
    """The outcome in words. It depends on nothing else, so it never betrays a ruling."""
    winners = [
        name for name, outcome in zip(names, outcomes, strict=True) if outcome == Outcome.WIN
    ]
    if winners:
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
    if len(set(outcomes)) == 1:
        return Outcome(outcomes[0]).label
    if Outcome.LOSS in outcomes:
        level = [name for name, o in zip(names, outcomes, strict=True) if o == Outcome.TIE]
        return f"{listed(level)} are evenly matched"
    return "; ".join(f"{n}: {Outcome(o).label}" for n, o in zip(names, outcomes, strict=True))
