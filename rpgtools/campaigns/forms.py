from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from rpgtools import limits
from rpgtools.campaigns import games
from rpgtools.campaigns.audiences import Audience, everyone, narrowed, only
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.web.forms import OneOf, SomeOf, Text

CHOSEN = AudienceKind.CHOSEN


class NameForm(forms.Form):
    your_name = Text("Your name", required=True)


class CampaignForm(NameForm):
    name = Text("Campaign name", required=True)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        systems = [(game.key, game.name) for game in games.all_games()]
        self.fields["system"] = OneOf("System", systems, required=True)


class AudienceForm(forms.Form):
    """Unless it is `sending`, it only shows what would come of what was `given`."""

    use_required_attribute = False

    def __init__(
        self, seat: Seat, seats: list[Seat], given: QueryDict, *, sending: bool, auto_id: str
    ) -> None:
        kind, readers = given.get("audience", ""), given.getlist("readers")
        shown = {"audience": kind, "readers": readers}
        super().__init__(given if sending else None, auto_id=auto_id, initial=shown)
        self.fields.update(audience_fields(seat, seats, kind, readers))
        self.chosen = chosen_audience(seat, seats, kind, readers)
        self.problem = audience_problem(seat, seats, kind, readers)
        if kind == CHOSEN and not readers:
            self.problem = "Choose at least one player."

    def clean(self) -> None:
        if self.problem and not self.has_error("audience"):
            self.add_error("audience", self.problem)


def audience_fields(
    seat: Seat, seats: list[Seat], kind: str = "", readers: Sequence[str] = ()
) -> dict[str, forms.Field]:
    """What has been chosen stays on offer, so that an audience never changes by itself."""
    others = _possible_readers(seat, seats)
    gone = [uid for uid in readers[: limits.SEATS] if uid not in others and uid.isalnum()]
    kinds = [
        (AudienceKind.TABLE, "Everyone in this scene" if seat.side_scene else "The whole table"),
        *([(CHOSEN, "Chosen players")] if others or kind == CHOSEN else []),
        (AudienceKind.GM, "The GM only"),
    ]
    absent = "No longer in this scene" if seat.side_scene else "No longer a player"
    chips = {**others, **dict.fromkeys(gone, absent)}
    return {
        "audience": OneOf("Seen by", kinds, initial=AudienceKind.TABLE),
        "readers": SomeOf("Which players", chips.items()),
    }


def audience_problem(seat: Seat, seats: list[Seat], kind: str, readers: Sequence[str]) -> str:
    """Why nothing may be sent to what `audience_fields` came to, if there is a reason."""
    if kind not in AudienceKind.values:
        return "Choose who sees this."
    if kind == CHOSEN and not set(readers) <= _possible_readers(seat, seats).keys():
        here = "in this scene" if seat.side_scene else "a player here"
        return f"Someone you chose is no longer {here}. Choose again who sees this."
    return ""


def chosen_audience(seat: Seat, seats: list[Seat], kind: str, readers: Sequence[str]) -> Audience:
    """Whoever acts is always among it, and it is everyone only if that was chosen."""
    if kind == AudienceKind.TABLE:
        return everyone(seat)
    chosen = (each for each in seats if kind == CHOSEN and each.uid in readers)
    return narrowed(only(seat, *chosen), seat)


def _possible_readers(seat: Seat, seats: list[Seat]) -> dict[str, str]:
    here = filter(everyone(seat).includes, seats)
    return {each.uid: each.name for each in here if not each.is_gm and each != seat}
