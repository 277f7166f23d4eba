from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rpgtools.campaigns import scenes
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.web.forms import Text
from rpgtools.web.pages import done, posted, pressed, status_of


class SessionForm(forms.Form):
    session = Text(
        "A title for this game session",
        help_text="Optional. Every player reads it, and it heads the recap.",
    )


@gm_only
def end_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SessionForm(posted(request))
    verb, session = pressed(request)
    if verb == "end" and form.is_valid():
        with acting(request, seat) as act:
            if session and act.campaign.sessions.filter(uid=session, ended__isnull=False).exists():
                raise Refusal("That game session has been ended already.")
            scenes.end_session(act, form.cleaned_data["session"])
        return done(request)
    return render(request, "campaigns/session.html", {"form": form}, status=status_of(form))
