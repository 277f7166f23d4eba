from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from django import forms

from characters import disclosure, notes, questions
from characters.met import Person
from characters.models import Character
from characters.systems import StepForm
from rpgtools import limits
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.text import COMMA, is_blank, shorten
from rpgtools.web.forms import Stepper, Text, Toggle
from rpgtools.web.merging import MergingForm

REMINDERS = "Reminders for this sheet: debts, passwords, things carried"
GMS_ALONE = "No player ever sees these."
KNOWN_OFF_STAGE = "Players know of them already"
OPEN_SHEET = "Sheets are open here, so the whole table can read this line."
CLOSED_SHEET = "Other players can’t read this line, unless the GM opens the sheets."
FILE_NOTES = "Notes that came with the sheet"
READ_BY_TRUE_NAME = "Players who know them by their true name can read this."


class AboutForm(StepForm):
    """Who a character is, with this seat's own answers to the campaign's questions."""

    concept = Text("Concept", limits.LINE, placeholder="Who are they, in a line?")
    known_for = Text("Known for", limits.LINE, help_text="The whole table can read this line.")
    description = Text(
        "Description",
        limits.DESCRIPTION,
        rows=3,
        help_text="What anyone who meets them sees. The whole table can read it.",
    )

    def __init__(
        self, character: Character, seat: Seat | None, data: Mapping[str, Any] | None = None
    ) -> None:
        self.seat = seat
        super().__init__(character, data)

    def build(self) -> None:
        self.given = questions.to_answer(self.character, self.seat)
        # Named after its words, so that no answer lands under a question that has just changed.
        self.asked = {f"answer-{sha256(q.encode()).hexdigest()[:10]}": q for q in self.given}
        for name, question in self.asked.items():
            self.fields[name] = Text(question, limits.MESSAGE, rows=2)
        if campaign := self.character.campaign:
            self.fields["concept"].help_text = OPEN_SHEET if campaign.open_sheets else CLOSED_SHEET
        if self.character.is_npc:
            self.fields["concept"].help_text = "No player reads this line."
            self.fields["known_for"].help_text = READ_BY_TRUE_NAME
            self.fields["description"].help_text = READ_BY_TRUE_NAME

    def answers(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked]

    def stored(self) -> dict[str, Any]:
        columns = (name for name in self.fields if name not in self.asked)
        answers = {name: self.given[question] for name, question in self.asked.items()}
        return {name: getattr(self.character, name) for name in columns} | answers

    def store(self, changes: dict[str, Any]) -> None:
        answers = {self.asked[name]: text for name, text in changes.items() if name in self.asked}
        questions.answer(self.character, self.seat, answers)
        super().store({name: text for name, text in changes.items() if name not in self.asked})


class WhoForm(AboutForm):
    name = Text("Character name")


class NotesForm(AboutForm):
    """The texts that stay open after the build is locked."""

    notes = Text("Notes", limits.NOTES, rows=5, help_text="Kept private.")

    def build(self) -> None:
        super().build()
        if self.character.is_npc:
            self.fields["notes"] = Text("GM’s notes", limits.NPC_NOTES, rows=8, help_text=GMS_ALONE)
        elif self.seat:
            if self.has_file_notes():
                goes = "Only GMs read these. They go with a GM’s download or copy of the sheet."
                self.fields["notes"] = Text(FILE_NOTES, limits.NOTES, rows=3, help_text=goes)
            else:
                readers = "Only you and the GM read these, whoever plays the character."
                self.fields["notes"].help_text = readers
                self.fields["notes"].widget.attrs["placeholder"] = REMINDERS
            if self.seat.is_gm:
                gm_notes = Text("GM’s notes", limits.NOTES, rows=3, help_text=GMS_ALONE)
                self.fields["gm_notes"] = gm_notes
        else:
            goes = "It goes with this sheet into a campaign."
            self.fields["diary"] = Text("Your diary", limits.PAGE, rows=6, help_text=goes)
        if self.character.alias:
            self.fields["alias_description"] = Text(
                "How they look under the false name",
                limits.DESCRIPTION,
                rows=2,
                help_text="Players read this instead. When that name ends, it moves to your notes.",
            )

    def has_file_notes(self) -> bool:
        """A GM writes on another's PC in `gm_notes`. Its `notes` show only if it came with some."""
        return bool(self.seat and not (self.character.is_npc or self.character.writer(self.seat)))

    def stored(self) -> dict[str, Any]:
        return super().stored() | {"notes": notes.of(self.character, self.seat)}

    def store(self, changes: dict[str, Any]) -> None:
        if "notes" in changes:
            notes.write(self.character, self.seat, changes["notes"])
        super().store({name: value for name, value in changes.items() if name != "notes"})


class GMNotesForm(NotesForm):
    """Only the box in which a GM writes about a character, for that character's dialog."""

    prefix = "gm"

    def build(self) -> None:
        self.given, self.asked = {}, {}
        self.box = "notes" if self.character.is_npc else "gm_notes"
        most = limits.NPC_NOTES if self.character.is_npc else limits.NOTES
        self.fields = {self.box: Text("GM’s notes", most, rows=2, placeholder=GMS_ALONE)}

    def stored(self) -> dict[str, Any]:
        return {self.box: super().stored()[self.box]}


class PersonForm(MergingForm):
    """A player's notes on someone they have met."""

    prefix = "person"

    notes = Text("Your notes", limits.NOTES, rows=4, help_text="Only you and the GM read these.")

    def __init__(self, seat: Seat, person: Person, data: Mapping[str, Any] | None = None) -> None:
        self.seat, self.person = seat, person
        super().__init__(data)

    def stored(self) -> dict[str, Any]:
        return {"notes": notes.on_person(self.seat, self.person)}

    def store(self, changes: dict[str, Any]) -> None:
        notes.write_on_person(self.seat, self.person, changes["notes"])


class QuestionsForm(MergingForm):
    prefix = "question"
    row: Campaign

    def build(self) -> None:
        for position in range(1, limits.QUESTIONS + 1):
            self.fields[str(position)] = Text(f"Question {position}", limits.LINE, wraps=True)

    def stored(self) -> dict[str, Any]:
        asked = questions.by_position(self.row.system, self.row)
        return {str(position): text for position, text in asked.items()}

    def store(self, changes: dict[str, Any]) -> None:
        for position, text in changes.items():
            questions.ask(self.row, int(position), text)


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


class Tags(Text):
    """Cleans to a list."""

    def __init__(self, label: str) -> None:
        help_text = "With commas between them. No player sees a tag."
        room = limits.NPC_TAGS * (limits.NPC_TAG + 3)
        super().__init__(label, room, placeholder="Such as court, villains", help_text=help_text)

    def clean(self, value: Any) -> list[str]:
        pieces = (piece.strip("# ") for piece in COMMA.split(super().clean(value)))
        texts = [piece for piece in pieces if not is_blank(piece)]
        if len(texts) > limits.NPC_TAGS:
            raise forms.ValidationError(f"An NPC has {limits.NPC_TAGS} tags at most.")
        if long := next((text for text in texts if len(text) > limits.NPC_TAG), None):
            most = f"A tag holds {limits.NPC_TAG} characters at most"
            raise forms.ValidationError(f"{most}; “{shorten(long, 20)}” has {len(long)}.")
        return texts


class TaggingForm(forms.Form):
    tags = Tags("Add tags")

    def clean_tags(self) -> list[str]:
        if not (texts := list(self.cleaned_data["tags"])):
            raise forms.ValidationError("Type a tag, such as court.")
        return texts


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
