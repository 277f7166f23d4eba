"""Who is in the GM's contest and on which side, worked out from the taps on their cards.

The form holds one line of words: how things stood when it was drawn, then each tap since.

    ID:1  is on that team      +ID  is chosen      &ID  is chosen with whoever was before
    -ID   is let go            ~ID  changes sides  *    everyone in the party
    =each  for themselves      =together, with no opponent      =sides  again

So a request that is late, lost or repeated never changes the order in which cards were tapped.
"""

from collections.abc import Mapping, Sequence

from resolution.models import Team
from rpgtools import limits

LONGEST = 40 * limits.CHARACTERS
Teams = dict[str, int]  # by id, in the order chosen


def words(text: str) -> list[str]:
    return text[:LONGEST].split()


def named_in(text: str) -> list[str]:
    ids = (word.lstrip("+&-~").partition(":")[0] for word in words(text))
    return [uid for uid in dict.fromkeys(ids) if uid.isalnum()]


def written(teams: Mapping[str, int]) -> str:
    return " ".join(f"{uid}:{team}" for uid, team in teams.items())


class Lineup:
    def __init__(
        self, is_npc: Mapping[str, bool], party: Sequence[str], *, in_rounds: bool, settling: bool
    ) -> None:
        """`is_npc` has everyone who could be chosen, and says which column each is in."""
        self.is_npc, self.party = is_npc, party
        self.in_rounds, self.settling = in_rounds, settling
        self.teams: Teams = {}
        self.latest = ""  # who was last chosen

    def read(self, text: str) -> Teams:
        """Those who act come first."""
        for word in words(text):
            self._follow(word)
        self._tidy()
        return self.teams

    def _follow(self, word: str) -> None:
        uid, _, team = word.partition(":")
        if uid in self.is_npc:
            self.teams[uid] = {"1": Team.ACTING, "2": Team.OPPOSING}.get(team, Team.ALONE)
        elif word[0] in "+&-~*=":
            self._tidy()
            self._tap(word[0], word[1:])

    def _tap(self, sign: str, uid: str) -> None:
        teams = self.teams
        if sign == "=":
            self._arrange(uid)
        elif sign == "*":
            ours, theirs = (0, 0) if self._each_alone else (Team.ACTING, Team.OPPOSING)
            others = {u: theirs if self.is_npc[u] else ours for u in teams if u not in self.party}
            self.teams = dict.fromkeys(self.party, ours) | others
        elif sign == "-":
            teams.pop(uid, None)
        elif sign == "~" and uid in teams:
            self._switch(uid)
        elif sign in "+&" and uid in self.is_npc and uid not in teams:
            joins = sign == "&" and self.latest in teams
            teams[uid] = teams[self.latest] if joins else self._team_for(uid)
            self.latest = uid

    @property
    def _each_alone(self) -> bool:
        return set(self.teams.values()) == {Team.ALONE}

    def _team_for(self, uid: str) -> int:
        teams = self.teams
        if not teams:
            return Team.ACTING
        if self._each_alone:
            return Team.ALONE
        if len(teams) == 1 and not self.in_rounds:
            return Team.OPPOSING
        neighbours = [team for u, team in teams.items() if self.is_npc[u] == self.is_npc[uid]]
        if not neighbours and not self.settling:
            # With a first card from the other column, it is one column against the other.
            teams.update(dict.fromkeys(teams, Team.ACTING))
        return neighbours[-1] if neighbours else Team.OPPOSING

    def _switch(self, uid: str) -> None:
        teams = self.teams
        if self._each_alone:
            self.teams = {u: Team.ACTING if u == uid else Team.OPPOSING for u in teams}
        elif teams[uid] == Team.OPPOSING:
            teams[uid] = Team.ACTING
        elif [*teams.values()].count(Team.ACTING) > 1:
            teams[uid] = Team.OPPOSING
        else:  # somebody has to act, so the two sides change places
            self.teams = {u: Team.OPPOSING if u == uid else Team.ACTING for u in teams}

    def _arrange(self, how: str) -> None:
        if how == "sides":
            chosen, self.teams = self.teams, {}
            for uid in chosen:
                self.teams[uid] = self._team_for(uid)
            if len(chosen) > 1 and Team.OPPOSING not in self.teams.values():
                self.teams[[*chosen][-1]] = Team.OPPOSING
        elif how in ("each", "together"):
            self.teams = dict.fromkeys(self.teams, Team.ALONE if how == "each" else Team.ACTING)

    def _tidy(self) -> None:
        """Either three or more are each alone, or somebody acts and anyone else opposes them."""
        teams = self.teams
        if self._each_alone and len(teams) > 2:
            return
        if self._each_alone:
            teams.update(zip(list(teams), (Team.ACTING, Team.OPPOSING), strict=False))
        rest = Team.OPPOSING if Team.ACTING in teams.values() else Team.ACTING
        teams.update({uid: rest for uid, team in teams.items() if team != Team.ACTING})
        self.teams = dict(sorted(teams.items(), key=lambda each: each[1]))
