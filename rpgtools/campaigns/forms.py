from typing import Any

from django import forms

from rpgtools.campaigns import games
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, only
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.web.forms import OneOf, SomeOf, Text


class NameForm(forms.Form):
    your_name = Text("Your name", required=True)


class CampaignForm(NameForm):
    name = Text("Campaign name", required=True)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        systems = [(game.key, game.name) for game in games.all_games()]
        self.fields["system"] = OneOf("System", systems, required=True)


def audience_fields(seat: Seat, seats: list[Seat]) -> dict[str, forms.Field]:
    others = [(s.uid, s.name) for s in seats if not s.is_gm and s != seat]
    kinds = [
        (AudienceKind.TABLE, "The whole table"),
        *([(AudienceKind.CHOSEN, "Chosen players")] if others else []),
        (AudienceKind.GM, "The GM only"),
    ]
    return {
        "audience": OneOf("Seen by", kinds, initial=AudienceKind.TABLE),
        "readers": SomeOf("Which players", others),
    }


def chosen_audience(seat: Seat, seats: list[Seat], kind: str, readers: list[str]) -> Audience:
    """The audience that was chosen in `audience_fields`. It always includes whoever is acting."""
    if kind == AudienceKind.CHOSEN:
        return only(seat, *(s for s in seats if s.uid in readers))
    if kind == AudienceKind.GM:
        return GM_ONLY if seat.is_gm else only(seat)
    return TABLE
