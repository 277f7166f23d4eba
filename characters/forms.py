from collections.abc import Mapping
from typing import Any

from django import forms

from characters import disclosure, notes
from characters.models import Character
from characters.systems import StepForm
from rpgtools import limits
from rpgtools.campaigns.models import Seat
from rpgtools.web.forms import Stepper, Text, Toggle
from rpgtools.web.merging import MergingForm


class WhoForm(StepForm):
    name = Text("Character name")
    concept = Text("Concept", limits.LINE, placeholder="Who are they, in a line?")
    known_for = Text("Known for", limits.LINE, help_text="The whole table can read this line.")


class NotesForm(MergingForm):
    """The texts that stay open after the build is locked."""

    concept = Text("Concept", limits.LINE)
    known_for = Text("Known for", limits.LINE, help_text="The whole table can read this line.")
    notes = Text("Notes", limits.NOTES, rows=5, help_text="Kept private.")

    def __init__(
        self, character: Character, seat: Seat | None, data: Mapping[str, Any] | None = None
    ) -> None:
        self.row = self.character = character
        self.seat = seat
        super().__init__(data)

    def build(self) -> None:
        if self.seat and not self.character.is_npc:
            own = self.character.seat == self.seat
            readers = "Only you and the GM read these" if own else "Only GMs read these"
            self.fields["notes"].help_text = f"{readers}, whoever plays the character."
        if self.seat and self.seat.is_gm:
            help_text = "No player ever sees these."
            self.fields["gm_notes"] = Text("GM’s notes", limits.NOTES, rows=3, help_text=help_text)

    def stored(self) -> dict[str, Any]:
        return super().stored() | {"notes": notes.of(self.character, self.seat)}

    def store(self, changes: dict[str, Any]) -> None:
        if "notes" in changes:
            notes.write(self.character, self.seat, changes["notes"])
        super().store({name: value for name, value in changes.items() if name != "notes"})


class StatusForm(forms.Form):
    status = Text("Add a status")

    def clean_status(self) -> str:
        if not (status := str(self.cleaned_data["status"])):
            raise forms.ValidationError("Type a status, such as wounded.")
        return status


class AliasForm(MergingForm):
    alias = Text("False name", help_text="Players see only this name.")
    row: Character

    def store(self, changes: dict[str, Any]) -> None:
        disclosure.set_alias(self.row, changes["alias"])


class NewCharacterForm(forms.Form):
    name = Text("Character name")


class QuickNpcForm(forms.Form):
    name = Text("NPC name")
    count = Stepper("How many", 1, limits.NPCS_AT_ONCE, initial=1)
    shown = Toggle("Players can see them now")

    def __init__(self, *arguments: Any, usual_name: str = "", **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.usual_name = usual_name  # a ready-made character's own

    def clean_name(self) -> str:
        if not (name := str(self.cleaned_data["name"]) or self.usual_name):
            raise forms.ValidationError("An NPC needs a name or a label, such as Guard.")
        return name


class CampaignSettingsForm(MergingForm):
    prefix = "campaign"

    name = Text("Campaign name", required=True)
    open_sheets = Toggle(
        "Players can read each other’s sheets",
        help_text="Also shows each PC’s working in new log entries. NPCs’ numbers stay secret.",
    )
