"""The GM's contest form, for a new contest or for settling one that waits."""

import hashlib
from dataclasses import replace
from typing import Self

from django import forms

from characters.models import Character
from characters.visibility import Cast, load
from resolution import systems
from resolution.contests import lineup, previews
from resolution.contests.forms.base import ContestForm, data_showing, sides_data
from resolution.contests.snapshots import FormData, first
from resolution.contests.spec import AnySpec, ContestSpec
from resolution.contests.verdict import Verdict
from resolution.models import Team
from rpgtools import limits
from rpgtools.campaigns.models import Seat
from rpgtools.web.forms import Text

RULING_GONE = "The verdict has changed since you overruled it, so your ruling is off. Look again."
SOMEONE_DELETED = "Someone whom you had chosen has been deleted, and is out of this contest."


class GmForm(ContestForm):
    def __init__(
        self,
        seat: Seat,
        cast: Cast,
        data: FormData,
        *,
        sent: AnySpec | None = None,
        strict: bool = False,
    ) -> None:
        """`sent` is the contest to settle, as it was stored."""
        self.as_sent, waiting = sent, sent.waiting if sent else None
        data = _with_late_answers(data, sent) if sent else data
        chosen, self.someone_deleted = _chosen(seat, cast, data, settling=bool(sent))
        characters, teams = list(chosen), list(chosen.values())
        data = {**data, "lineup": [lineup.written({c.uid: team for c, team in chosen.items()})]}
        super().__init__(seat, cast, data, characters, teams=teams, waiting=waiting, strict=strict)
        if self.someone_deleted and strict:
            self.add_error(None, SOMEONE_DELETED)

        stored = {side.character: side for side in sent.sides} if sent else {}
        sides = (
            replace(stored.get(c) or self.new_side(c), character=c, team=team)
            for c, team in chosen.items()
        )
        spec = ContestSpec(
            seat,
            tuple(sides),
            self.read_terms(),
            audience=self.read_audience(),
            blind=self.value("blind", False),
            waiting=waiting,
            **{name: self.value(name, "") for name in ("title", "goal", "words", "reason")},
        )
        self.spec = self.read_own_sides(spec)
        self._read_ruling()

    @classmethod
    def showing(cls, spec: AnySpec, cast: Cast) -> Self:
        opposed = systems.get(spec.campaign.system).is_opposed(spec)
        teams = {side.character.uid: side.team if opposed else Team.ACTING for side in spec.sides}
        if opposed and len(spec.teams) == 1:
            teams = dict.fromkeys(teams, Team.ALONE)
        chosen = lineup.written(teams)
        data = data_showing(spec, lineup=chosen, words=spec.words, reason=spec.reason)
        return cls(spec.seat, cast, data, sent=spec if spec.waiting else None)

    def build(self) -> None:
        self.fields["lineup"] = forms.CharField(required=False)
        self.add_goal("The player’s goal")
        self.fields["title"] = Text("Title", limits.LINE, placeholder="What is it about? Optional")
        self.fields["words"] = Text(
            "What happens", limits.MESSAGE, rows=2, help_text="Players read this with the result."
        )
        self.fields["reason"] = Text("Private reason", limits.LINE, help_text="Only GMs read this.")
        self.add_audience()

    def notices(self) -> list[str]:
        return [
            *([SOMEONE_DELETED] if self.someone_deleted else []),
            *([RULING_GONE] if self.sent("winner") and not self.spec.ruling else []),
            *previews.warnings(self.spec),
            *(previews.changes_since_sent(self.as_sent) if self.as_sent else ()),
        ]

    @property
    def ruling_chips(self) -> dict[str, tuple[str, str]]:
        """Each ruling and its label, by a value that names the verdict that it would set aside.

        So a ruling goes when its ground does, whether the GM changed that or a sheet did.
        """
        if self.preview.verdict is None:
            return {}
        ground = _fingerprint(self.preview.verdict)
        return {f"{ruling}@{ground}": (ruling, label) for ruling, label in self.preview.rulings}

    def _read_ruling(self) -> None:
        if not (chosen := self.sent("winner")):
            return
        if chosen in (chips := self.ruling_chips):
            self.spec = replace(self.spec, ruling=chips[chosen][0])
        elif self.context.strict:
            self.add_error(None, RULING_GONE)


def _chosen(
    seat: Seat, cast: Cast, data: FormData, *, settling: bool
) -> tuple[dict[Character, int], bool]:
    """Each contestant's team, and whether anyone who was chosen has been deleted."""
    taps = first(data, "lineup")
    # A script, or a page of release 0.1.0, lists them instead, and each is on their own.
    ticked = [] if "lineup" in data else [*data.get("who", []), *data.get("offstage", [])]
    ticked = [*(uid for uid in data.get("order", []) if uid in ticked), *ticked]
    named = (lineup.named_in(taps) or list(dict.fromkeys(ticked)))[: limits.CHARACTERS]
    found = _characters(seat, cast, named)
    teams = {uid: int(Team.ALONE) for uid in named if uid in found}
    if not ticked:
        party = [each.uid for each in cast.playable if each.player and each.in_scene]
        columns = {uid: character.is_npc for uid, character in found.items()}
        in_rounds = "+" in taps and systems.get(seat.campaign.system).in_rounds(seat)
        teams = lineup.Lineup(columns, party, in_rounds=in_rounds, settling=settling).read(taps)
    return {found[uid]: team for uid, team in teams.items()}, not found.keys() >= set(named)


def _characters(seat: Seat, cast: Cast, uids: list[str]) -> dict[str, Character]:
    """The cast and any of these who are retired: nobody leaves a contest unless the GM says."""
    found = dict(cast.by_uid)
    if others := [uid for uid in uids if uid not in found and uid.isalnum()]:
        rows = seat.campaign.characters.filter(uid__in=others)
        found |= {character.uid: character for character in load(rows, seat.campaign)}
    return found


def _with_late_answers(data: FormData, sent: AnySpec) -> FormData:
    """The form names the sides that were awaited when it was drawn. Their answers win."""
    late = [s for s in sent.sides if s.proposed and s.character.uid in data.get("awaited", [])]
    if not late:
        return data
    theirs = tuple(f"{side.character.uid}-" for side in late)
    rest = {name: values for name, values in data.items() if not name.startswith(theirs)}
    return rest | sides_data(sent, late) | ({"goal": [sent.goal]} if sent.goal else {})


def _fingerprint(verdict: Verdict) -> str:
    sides = [(each.character.uid, str(each.outcome), each.working) for each in verdict.results]
    return hashlib.sha256(repr((sides, verdict.ground, verdict.why)).encode()).hexdigest()[:12]
