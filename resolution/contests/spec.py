"""A contest as a typed value. Forms make one; `preview` and `resolve` take it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from characters.models import Character
from resolution.models import Contest, Team
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, narrowed
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.text import listed

# Each system has a frozen dataclass for each of these, with a default for every field.
TermsT = TypeVar("TermsT")  # what the contest as a whole turns on, such as a difficulty
ChoicesT = TypeVar("ChoicesT")  # what one character brings to it, such as a pool of dice
Member = TypeVar("Member")


@dataclass(frozen=True)
class Contestant(Generic[ChoicesT]):
    """One character in a contest.

    Their choices name no other side, so they can be kept and used again, and several can attack.
    """

    character: Character
    choices: ChoicesT
    team: int = Team.ALONE
    # The rest is set only on a contest that has been waiting.
    awaited: bool = False  # their player has been asked, and has yet to answer
    proposed: ChoicesT | None = None  # what their player sent, before any change by the GM
    working_when_sent: str = ""
    known_as: str = ""  # the name that players knew, if the GM has since given them another


@dataclass(frozen=True)
class ContestSpec(Generic[TermsT, ChoicesT]):
    """It holds every side's secrets, so templates get its preview and never the spec."""

    seat: Seat  # who is setting it up, or answering it
    sides: tuple[Contestant[ChoicesT], ...]  # in a player's attempt, their own comes first
    terms: TermsT
    audience: Audience = TABLE
    blind: bool = False
    title: str = ""
    goal: str = ""
    # These four are the GM's.
    words: str = ""  # what happens, which players read with the result
    reason: str = ""  # private
    ruling: str = ""  # an outcome in place of the previewed one: see `verdict.rulings`
    reveal: bool = False  # any hidden NPCs in it appear first
    waiting: Contest | None = None  # the attempt or request that this settles or answers
    # For the later ones of several that are logged from one: see `PlaySystem.separately`.
    part_of: Contest | None = None  # the one that was waiting
    throws_before: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "audience", narrowed(self.audience, self.seat))

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def characters(self) -> list[Character]:
        return [side.character for side in self.sides]

    @property
    def teams(self) -> list[list[Contestant[ChoicesT]]]:
        """Allies together, and anyone else alone, in the order of each team's first member."""
        return in_teams(self.sides, [side.team for side in self.sides])

    @property
    def team_indexes(self) -> list[list[int]]:
        """`teams`, with each member's index in `sides`."""
        return in_teams(range(len(self.sides)), [side.team for side in self.sides])

    @property
    def actors(self) -> list[Contestant[ChoicesT]]:
        """Those who act: the acting team, or without one, whoever comes first."""
        return [side for side in self.sides if side.team == Team.ACTING] or list(self.sides[:1])

    @property
    def unseen(self) -> list[Character]:
        """Those whom its players will not read by name."""
        if self.audience == GM_ONLY:
            return []
        appear = self.audience.is_everyone
        unknown = (c for c in self.characters if not c.known_as(self.audience).seen)
        return [c for c in unknown if not (c.awaits_contest and appear)]

    @property
    def by_gm(self) -> bool:
        return self.seat.is_gm

    @property
    def answering(self) -> bool:
        return self.waiting is not None and not self.by_gm

    @property
    def own(self) -> tuple[Contestant[ChoicesT], ...]:
        """The sides that this seat chooses for: all for the GM, and at most one for a player."""
        if self.by_gm:
            return self.sides
        due = [side for side in self.sides if side.awaited] if self.answering else self.sides[:1]
        return tuple(side for side in due if side.character.controlled_by(self.seat))[:1]

    @property
    def others(self) -> list[Contestant[ChoicesT]]:
        own = [side.character for side in self.own]
        return [side for side in self.sides if side.character not in own]

    @property
    def askable(self) -> list[Character]:
        """The contestants whom a GM's request would reach."""
        here = narrowed(TABLE, self.seat)
        return [
            c for c in self.characters if self.by_gm and _has_player(c) and here.includes(c.seat)
        ]

    @property
    def why_not_ask_each(self) -> str:
        """Where nobody opposes anybody, a request can hold only those who have a player."""
        unasked = listed(str(c) for c in self.characters if c not in self.askable)
        return unasked and f"There is no player to ask for {unasked}. Settle theirs separately."

    @property
    def challenged(self) -> list[Character]:
        """A player's opponents who could answer. One who is to know nothing of it cannot."""
        return [c for c in self.characters[1:] if _has_player(c) and self.audience.includes(c.seat)]


AnySpec = ContestSpec[Any, Any]  # for shared code, which knows no system


def in_teams(members: Sequence[Member], teams: Sequence[int]) -> list[list[Member]]:
    """Group them, given the team of each."""
    grouped: dict[int, list[Member]] = {}
    for place, (member, team) in enumerate(zip(members, teams, strict=True)):
        grouped.setdefault(team or -place, []).append(member)
    return list(grouped.values())


def _has_player(character: Character) -> bool:
    seat = character.seat
    return bool(seat and seat.active and not seat.is_gm and not character.retired)
