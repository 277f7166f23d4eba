"""A player's contest forms: their own attempt, and their answer to a request or a challenge."""

from dataclasses import replace
from functools import cached_property
from typing import Self

from characters.models import Character
from characters.visibility import Cast, after_unmasking
from resolution.contests import previews
from resolution.contests.forms.base import ContestForm, data_showing, sides_data
from resolution.contests.snapshots import FormData, first
from resolution.contests.spec import AnySpec, ContestSpec
from rpgtools import limits
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Seat
from rpgtools.text import shorten
from rpgtools.web.forms import OneOf, Text, with_note


class AttemptForm(ContestForm):
    def __init__(self, seat: Seat, cast: Cast, data: FormData, *, strict: bool = False) -> None:
        playable = {each.uid: cast.by_uid[each.uid] for each in cast.playable}
        self.mine = {uid: c for uid, c in playable.items() if c.controlled_by(seat)}
        actor = self.mine.get(first(data, "actor")) or next(iter(self.mine.values()), None)
        self.opponents = {uid: c for uid, c in playable.items() if c != actor and c.in_scene}
        against = first(data, "against")
        if against.isalnum() and against not in playable:
            against = after_unmasking(seat.campaign_id, against, only(seat))
            data = {**data, "against": [against]}
        # An opponent who has gone stays ticked, so that the attempt never changes unnoticed.
        gone = against and against not in self.opponents and against not in self.mine
        self.gone = against if gone and against.isalnum() else ""
        characters = [c for c in (actor, self.opponents.get(against)) if c and actor]
        super().__init__(seat, cast, data, characters, strict=strict)
        if self.gone:
            why = f"{self._gone_name} is no longer there to act against. Choose another, or nobody."
            self.add_error("against", why)

        spec = ContestSpec(
            seat,
            tuple(map(self.new_side, characters)),
            self.read_terms(),
            audience=self.read_audience(),
            blind=self.value("blind", False),
            title=self.value("title", ""),
            goal=self.value("goal", ""),
        )
        self.spec = self.read_own_sides(spec)

    @classmethod
    def showing(cls, spec: AnySpec, cast: Cast) -> Self:
        actor, *others = spec.characters
        against = [each.known_as(spec.seat).uid for each in others]
        data = data_showing(spec, actor=actor.uid, against=against)
        return cls(spec.seat, cast, data)

    def build(self) -> None:
        actor = next((character.uid for character in self.context.characters), None)
        mine = [(uid, str(character)) for uid, character in self.mine.items()]
        self.fields["actor"] = OneOf("Who", mine, initial=actor)
        chips = [("", "Nobody")]
        chips += [(uid, c.known_as(self.seat).name) for uid, c in self.opponents.items()]
        if self.gone:
            chips.append((self.gone, with_note(self._gone_name, "gone")))
        self.fields["against"] = OneOf("Opponent", chips)
        self.add_goal()
        self.fields["title"] = Text("What are you trying?", limits.LINE, placeholder="Optional")
        self.add_audience()

    @cached_property
    def _gone_name(self) -> str:
        known = (each.known_as(self.seat) for each in Character.objects.known_to(self.seat))
        return next((each.name for each in known if each.uid == self.gone), "Your opponent")


class AnswerForm(ContestForm):
    def __init__(
        self, sent: AnySpec, cast: Cast, data: FormData | None = None, *, strict: bool = False
    ) -> None:
        """`sent` is the contest as it was stored. With no data, the form shows what it asks."""
        self.as_sent = sent
        data = sides_data(sent, sent.own) if data is None else data
        super().__init__(
            *(sent.seat, cast, data, sent.characters),
            teams=[side.team for side in sent.sides],
            waiting=sent.waiting,
            strict=strict,
        )
        goal = self.value("goal", "")
        if goal and sent.goal and sent.own:
            goal = shorten(f"{sent.goal} · {sent.own[0].character}: {goal}", limits.LINE)
        self.spec = replace(self.read_own_sides(sent), goal=goal or sent.goal)

    def build(self) -> None:
        self.add_goal()

    def notices(self) -> list[str]:
        gone = [s.character for s in self.spec.others if s.character.retired and not s.known_as]
        known = [each.known_as(self.seat) for each in gone]
        return [
            *(f"{each.name} has left the story." for each in known if each.seen),
            *previews.changes_since_sent(self.as_sent),
        ]
