"""An author's dialog for one of their posts."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from resolution.posts import changes, commands
from resolution.posts.reading import post_of
from rpgtools import limits
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.audiences import audience_of
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.refusal import Refusal
from rpgtools.web import shown
from rpgtools.web.forms import Text
from rpgtools.web.merging import MergingForm
from rpgtools.web.pages import done, pressed, status_of


class EditForm(MergingForm):
    text = Text("Your post", limits.POST, rows=10)

    def __init__(self, seat: Seat, row: Entry, data: QueryDict | None = None) -> None:
        (self.entry,) = visible_entries.load(seat, [row.pk])
        self.post, self.seen_by = post_of(self.entry), str(audience_of(row))
        super().__init__(data)
        self.auto_id = "edit-%s"

    def stored(self) -> dict[str, Any]:
        return {"text": self.post.typed}

    def clean_text(self) -> str:
        if not self.cleaned_data["text"]:
            raise forms.ValidationError("A post can't be empty. To take it back, press Retract.")
        try:
            return commands.plain(self.cleaned_data["text"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    @property
    def shown(self) -> shown.Facts:
        """The GM may reveal a post while its author is adding to it."""
        return {"Seen by": self.seen_by}


@seated
def edit(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    row = get_object_or_404(changes.own_posts(seat), uid=uid)
    form = EditForm(seat, row)
    if request.method == "POST":
        with acting(request, seat) as act:
            row.refresh_from_db()
            if pressed(request)[0] == "retract":
                changes.retract(act, row)
                return done(request)
            sent = EditForm(act.seat, row, request.POST)
            if sent.post.retracted:
                raise Refusal("This post has been retracted. Copy your words into a new one.")
            shown.check(request, sent.shown)
            if changed := sent.changes():
                changes.edit(act, row, changed["text"])
        if not sent.errors:
            return done(request)
        form = EditForm(seat, row).after(sent)
    return render(request, "resolution/posts/edit.html", {"form": form}, status=status_of(form))
