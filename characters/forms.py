from collections.abc import Mapping
from typing import Any

from django import forms

from characters.models import Character
from characters.systems import StepForm
from rpgtools import limits
from rpgtools.web.forms import MergingForm, Stepper, Text, Toggle


class WhoForm(StepForm):
    name = Text("Character name")
    concept = Text("Concept", limits.LINE, placeholder="Who are they, in a line?")
    known_for = Text("Known for", limits.LINE, help_text="The whole table can read this line.")


class NotesForm(MergingForm):
    """The texts that stay open after the build is locked."""

    concept = Text("Concept", limits.LINE)
    known_for = Text("Known for", limits.LINE, help_text="The whole table can read this line.")
    notes = Text("Notes", limits.NOTES, rows=5, help_text="Kept private.")

    def __init__(self, character: Character, gm: bool, data: Mapping[str, Any] | None = None):
        self.row, self.gm = character, gm
        super().__init__(data)

    def build(self) -> None:
        if self.gm:
            help_text = "No player ever sees these."
            self.fields["gm_notes"] = Text("GM’s notes", limits.NOTES, rows=3, help_text=help_text)


class StatusForm(forms.Form):
    status = Text("Add a status")

    def clean_status(self) -> str:
        if not (status := str(self.cleaned_data["status"])):
            raise forms.ValidationError("Type a status, such as wounded.")
        return status


class AliasForm(forms.Form):
    alias = Text("False name", help_text="Players see only this name.")


class NewCharacterForm(forms.Form):
    name = Text("Character name")


class QuickNpcForm(forms.Form):
    name = Text("NPC name")
    count = Stepper("How many", 1, limits.NPCS_AT_ONCE, initial=1)
    shown = Toggle("Players can see them now")

    def clean_name(self) -> str:
        if not (name := str(self.cleaned_data["name"])):
            raise forms.ValidationError("An NPC needs a name or a label, such as Guard.")
        return name


class CampaignSettingsForm(MergingForm):
    prefix = "campaign"

    name = Text("Campaign name", required=True)
    open_sheets = Toggle(
        "Players can read each other’s sheets",
        help_text="Also shows each PC’s working in new log entries. NPCs’ numbers stay secret.",
    )
