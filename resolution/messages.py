"""Table talk, and private notes between a player and the GM."""

from typing import Any

from django import forms

from resolution.models import OpenNote
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.forms import audience_fields, chosen_audience
from rpgtools.campaigns.models import AudienceKind, Entry, Seat
from rpgtools.campaigns.words import Words
from rpgtools.web.forms import Text

MESSAGE = register(EntryKind("message", "Message", look="speech", voidable=True))


class MessageForm(forms.Form):
    use_required_attribute = False
    message = Text("Message", limits.MESSAGE, placeholder="Message")

    def __init__(self, seat: Seat, seats: list[Seat], data: Any = None, **options: Any) -> None:
        super().__init__(data, auto_id="say-%s", **options)
        self.seat, self.seats = seat, seats
        self.fields.update(audience_fields(seat, seats))

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("message") == "":
            self.add_error("message", "Type something to send.")
        if data.get("audience") == AudienceKind.CHOSEN and data.get("readers") == []:
            self.add_error("readers", "Choose at least one player.")

    def chosen(self) -> Audience:
        data = self.cleaned_data
        return chosen_audience(self.seat, self.seats, data["audience"], data["readers"])


def say(act: Act, text: str, audience: Audience = TABLE) -> Entry:
    entry = act.log(MESSAGE, Words(who=act.seat.name, text=text), audience=audience)
    if not act.seat.is_gm and audience == only(act.seat):
        OpenNote.objects.create(campaign=act.campaign, entry=entry)
        act.stale(GM_ONLY)
    return entry


def close_note(act: Act, entry: Entry, reply: str = "") -> None:
    OpenNote.objects.filter(entry=entry).delete()
    if reply:
        say(act, reply, only(entry.author))
    act.stale(GM_ONLY)
