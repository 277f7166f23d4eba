from collections.abc import Mapping
from typing import Any

from django import forms

from characters import several
from resolution.preparing import services
from resolution.preparing.models import PreparedScene
from rpgtools import limits
from rpgtools.campaigns.models import Seat
from rpgtools.text import listed
from rpgtools.web.forms import OneOf, SomeOf, Text, with_note
from rpgtools.web.merging import MergingForm

UNTITLED = "Give the scene a name, such as where it happens."


class Title(Text):
    default_error_messages = {"required": UNTITLED}


class NewForm(forms.Form):
    use_required_attribute = False
    title = Title("Prepare a scene", required=True, placeholder="Such as where it happens")


class NotesForm(MergingForm):
    notes = Text("GM’s notes", limits.NOTES, rows=8, help_text="No player ever sees these.")


class PreparedForm(NotesForm):
    row: PreparedScene

    title = Title("Name", required=True, help_text="Its players read this once it starts.")
    text = Text(
        "Text to read out",
        limits.POST,
        rows=7,
        help_text="Posted by the narrator as the scene starts. Markdown and [[links]] work.",
    )
    where = OneOf(
        "Who plays it", [("table", "The whole table"), ("side", "A side scene")], required=True
    )

    def build(self) -> None:
        self.seats = list(self.row.campaign.seats.filter(active=True, is_gm=False).order_by("pk"))
        help_text = "Nobody else learns of it." if self.seats else "No player has joined yet."
        choices = [(seat.uid, seat.name) for seat in self.seats]
        self.fields["players"] = SomeOf("Who is in it", choices, help_text=help_text)

    def stored(self) -> dict[str, Any]:
        planned = set(self.row.members.values_list("seat", flat=True))
        return {
            **{name: getattr(self.row, name) for name in ("title", "text", "notes")},
            "where": "side" if self.row.is_side else "table",
            "players": [seat.uid for seat in self.seats if seat.pk in planned],
        }

    def store(self, changes: dict[str, Any]) -> None:
        columns = dict(changes)
        if (players := columns.pop("players", None)) is not None:
            services.set_members(self.row, (seat for seat in self.seats if seat.uid in players))
        if "where" in columns:
            columns["is_side"] = columns.pop("where") == "side"
        super().store(columns)


class UnpreparedForm(forms.Form):
    """The table's next scene, from nothing but a name."""

    use_required_attribute = False
    scene = Title("Name of the next scene", required=True)

    def __init__(self, gm: Seat, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.present = several.npcs_of(gm, in_scene=True, retired=False)
        self.shown = {"In the scene": listed(map(str, self.present))}
        choices = [(n.uid, with_note(n, "hidden") if n.hidden else str(n)) for n in self.present]
        self.fields["staying"] = SomeOf("Who comes along", choices)
