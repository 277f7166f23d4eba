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


class SceneForm(forms.Form):
    scene = Text("Name of the next scene")
    session = Text(
        "A title for this game session",
        help_text="Optional. Every player reads it, and it heads the recap.",
    )


@gm_only
def scene(request: HttpRequest, seat: Seat, template: str = "campaigns/scene.html") -> HttpResponse:
    form = SceneForm(posted(request))
    verb, session = pressed(request)
    ending = verb == "end"
    if form.is_valid() and not ending and not form.cleaned_data["scene"]:
        form.add_error("scene", "Give the scene a name, such as where it happens.")
    if form.is_valid():
        with acting(request, seat) as act:
            if session and act.campaign.sessions.filter(uid=session, ended__isnull=False).exists():
                raise Refusal("That game session has been ended already.")
            if ending:
                scenes.end_session(act, form.cleaned_data["session"])
            else:
                scenes.start_scene(act, form.cleaned_data["scene"])
        return done(request)
    return render(request, template, {"form": form}, status=status_of(form))
