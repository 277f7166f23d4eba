"""Table talk, and private notes between a player and the GM."""

from django import forms
from django.http import QueryDict

from resolution.models import OpenNote
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.forms import audience_fields, audience_problem, chosen_audience
from rpgtools.campaigns.models import AudienceKind, Entry, Seat
from rpgtools.campaigns.words import Words
from rpgtools.web.forms import Text
from rpgtools.web.shown import Facts

MESSAGE = register(EntryKind("message", "Message", look="speech", voidable=True))


class MessageForm(forms.Form):
    use_required_attribute = False
    message = Text("Message", limits.MESSAGE, placeholder="Message")

    def __init__(
        self,
        seat: Seat,
        seats: list[Seat],
        sent: QueryDict | None = None,
        *,
        sending: bool = False,
        **initial: str,
    ) -> None:
        """Unless it is `sending`, the form only shows again the audience that was `sent`."""
        self.kind = AudienceKind.TABLE if sent is None else sent.get("audience", "")
        readers = [] if sent is None else sent.getlist("readers")
        shown = {"audience": self.kind, "readers": readers, **initial}
        super().__init__(sent if sending else None, auto_id="say-%s", initial=shown)
        self.fields.update(audience_fields(seat, seats, self.kind, readers))
        self.chosen = chosen_audience(seat, seats, self.kind, readers)
        self.problem = audience_problem(seat, seats, self.kind, readers)
        if self.kind == AudienceKind.CHOSEN and not readers:
            self.problem = "Choose at least one player."

    def clean(self) -> None:
        if self.cleaned_data.get("message") == "":
            self.add_error("message", "Type something to send.")
        if self.problem and not self.has_error("audience"):
            self.add_error("audience", self.problem)

    @property
    def seen_by(self) -> str:
        if self.problem:
            return "nobody yet"
        return "the GM only" if self.kind == AudienceKind.GM else str(self.chosen)

    @property
    def shown(self) -> Facts:
        return {"Seen by": self.seen_by}


def say(act: Act, text: str, audience: Audience = TABLE) -> Entry:
    entry = act.log(MESSAGE, Words(who=act.seat.name, text=text), audience=audience)
    if not act.seat.is_gm and audience == only(act.seat):
        OpenNote.objects.create(campaign=act.campaign, entry=entry)
        act.stale(GM_ONLY)
    return entry


def close_note(act: Act, entry: Entry, reply: str = "") -> None:
    act.go_to(entry.side_scene_id)
    OpenNote.objects.filter(entry=entry).delete()
    if reply:
        say(act, reply, only(entry.author))
    act.stale(GM_ONLY)
