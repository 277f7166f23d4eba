from typing import Any

from django import forms

from characters.models import Character
from characters.visibility import Cast
from rpgtools.campaigns.models import Seat
from rpgtools.text import listed
from rpgtools.web.forms import SomeOf, Text, Toggle, with_note


class TitleForm(forms.Form):
    use_required_attribute = False
    title = Text("Title", placeholder="Such as where it happens")

    def clean_title(self) -> str:
        if not (title := str(self.cleaned_data["title"])):
            raise forms.ValidationError("Give the scene a title, such as where it happens.")
        return title


class OpeningForm(TitleForm):
    def __init__(self, seat: Seat, cast: Cast, data: Any) -> None:
        super().__init__(data, auto_id="opening-%s")
        self.cast = cast
        if seat.is_gm:
            self.fields["players"] = _players("Who is in it", cast.seats)
            npcs = [
                (each.uid, with_note(each.name, "hidden") if each.hidden else each.name)
                for each in cast.playable
                if each.is_npc
            ]
            if npcs:
                help_text = "One who is hidden stays so until you reveal them there."
                self.fields["npcs"] = SomeOf("NPCs", npcs, help_text=help_text)

    @property
    def chosen_players(self) -> list[Seat]:
        return [s for s in self.cast.seats if s.uid in self.cleaned_data.get("players", ())]

    @property
    def chosen_npcs(self) -> list[Character]:
        return [self.cast.by_uid[uid] for uid in self.cleaned_data.get("npcs", ())]


class JoiningForm(forms.Form):
    past = Toggle(
        "Let them read what went before",
        help_text="All but its whispers. Otherwise they read only from now on.",
    )

    def __init__(self, outsiders: list[Seat], met: list[Character], data: Any) -> None:
        super().__init__(data, auto_id="joining-%s")
        self.outsiders, self.met = outsiders, met
        self.fields["players"] = _players("Bring in", outsiders)
        if met:
            self.fields["meet"] = Toggle(
                f"Reveal {listed(npc.false_name or str(npc) for npc in met)} to them",
                initial=True,
                help_text="Otherwise the scene’s entries will say “Someone unseen”.",
            )

    def clean_players(self) -> list[Seat]:
        if not (chosen := [s for s in self.outsiders if s.uid in self.cleaned_data["players"]]):
            raise forms.ValidationError("Choose who joins the scene.")
        return chosen


def _players(label: str, seats: list[Seat]) -> SomeOf:
    return SomeOf(label, [(seat.uid, seat.name) for seat in seats if not seat.is_gm])
