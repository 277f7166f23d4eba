"""The fields that contests have in every system."""

from collections.abc import Sequence

from characters.visibility import ListedCharacter
from resolution.contests.choices import Choices, Raw, Setting
from rpgtools import limits
from rpgtools.campaigns.forms import audience_fields
from rpgtools.campaigns.models import Seat
from rpgtools.web.forms import OneOf, SomeOf, Text, Toggle, with_note


def _chip(seen: ListedCharacter) -> tuple[str, str]:
    if seen.hidden:
        return seen.uid, with_note(seen.name, "hidden")
    return seen.uid, seen.name


class ContestForm(Choices):
    once = ("title", "goal", "words", "reason", "winner")

    def __init__(
        self,
        setting: Setting,
        raw: Raw | None,
        *,
        seat: Seat,
        seats: list[Seat],
        cast: Sequence[ListedCharacter],
        answering: bool,
    ) -> None:
        self.seat, self.seats, self.cast, self.answering = seat, seats, cast, answering
        super().__init__(setting, raw, "")

    def build(self) -> None:
        self.fields["goal"] = Text(
            "Your goal", limits.LINE, placeholder="What do you want from it?"
        )
        if self.answering:
            return
        if self.seat.is_gm:
            self._for_gm()
        else:
            self._for_player()
        self.fields.update(audience_fields(self.seat, self.seats))
        self.fields["blind"] = Toggle("Blind: only the GM sees the result")

    def _for_gm(self) -> None:
        chosen = self.raw.get("who", [])
        present = {s.uid: s for s in self.cast if s.in_scene or s.uid in chosen}
        self.fields["who"] = SomeOf("Who", map(_chip, present.values()))
        self.fields["offstage"] = SomeOf(
            "Out of the scene", (_chip(s) for s in self.cast if s.uid not in present)
        )
        self.fields["goal"].label = "The player’s goal"
        self.fields["title"] = Text("Title", limits.LINE, placeholder="What is it about? Optional")
        self.fields["words"] = Text(
            "What happens", limits.MESSAGE, rows=2, help_text="Players read this with the result."
        )
        self.fields["reason"] = Text("Private reason", limits.LINE, help_text="Only GMs read this.")
        self.fields["winner"] = Text("Outcome")  # drawn as chips, once there is a verdict

    def _for_player(self) -> None:
        actor = self.setting.contestants[0].uid if self.setting.contestants else None
        others = [s for s in self.cast if s.uid != actor and s.in_scene]
        self.fields["actor"] = OneOf(
            "Who", (_chip(s) for s in self.cast if s.controlled), initial=actor
        )
        self.fields["against"] = OneOf("Opponent", [("", "Nobody"), *map(_chip, others)])
        self.fields["title"] = Text("What are you trying?", limits.LINE, placeholder="Optional")
