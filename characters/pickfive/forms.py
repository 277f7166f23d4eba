from collections.abc import Mapping
from typing import Any

from django import forms

from characters.forms import KNOWN_OFF_STAGE, Tags
from characters.models import Character
from characters.pickfive import rules, store
from characters.pickfive.rules import paste
from characters.systems import NpcForm
from rpgtools import limits
from rpgtools.web.forms import OneOf, Text, Toggle
from rpgtools.web.merging import MergingForm


def scale_field(**options: Any) -> OneOf:
    return OneOf(
        "Scale",
        [(scale.value, scale.title()) for scale in rules.Scale],
        help_text="House rule: scale is compared before any picks. Player characters are peers.",
        **options,
    )


class QuickForm(NpcForm):
    scale = scale_field(initial=rules.Scale.PEER.value)
    picks = Text("Top Five, if you want one", paste.LINE_LENGTH, placeholder="WAR WAR STR END Army")
    ready_made_help = "They take any name, scale and number that you chose above."

    def clean_picks(self) -> rules.Sheet:
        scale = rules.Scale(self.cleaned_data.get("scale") or rules.Scale.PEER)
        try:
            return paste.read_list(self.cleaned_data["picks"], scale)
        except paste.Unreadable as error:
            raise forms.ValidationError(str(error)) from None

    def fill(self, npc: Character) -> None:
        store.save(npc, self.cleaned_data["picks"])

    def adapt(self, ready_made: Mapping[str, Any]) -> Mapping[str, Any]:
        chosen: rules.Sheet = self.cleaned_data["picks"]
        if chosen.picks:
            self.add_error(
                "picks", "A ready-made NPC has a list. Clear this one, or add it instead."
            )
        return {**ready_made, "scale": chosen.scale.value}


class PasteForm(forms.Form):
    lines = Text(
        "NPCs, one a line",
        limits.NOTES,
        rows=10,
        strip=False,  # so that errors count lines as the box shows them
        placeholder="Corwin: WAR WAR END END Pattern",
    )
    tags = Tags("Tags")
    shown = Toggle(KNOWN_OFF_STAGE, help_text="Their picks stay secret either way.")
    on_stage = Toggle("Put them in the scene now", help_text="Otherwise they wait off stage.")
    pasted = paste.Paste()  # how the lines were read, even if some are bad

    def clean_lines(self) -> paste.Paste:
        self.pasted = pasted = paste.read_paste(self.cleaned_data["lines"])
        if pasted.errors:
            raise forms.ValidationError(list(pasted.errors))
        return pasted


class SettingsForm(MergingForm):
    strict_tie_break = Toggle(
        "Strict tie-break",
        help_text="Stop at the best slot, so that #1 and #2 against #1 and #5 is a tie for you to "
        "rule on. When this is off, the author’s weights settle it.",
    )
