"""At the table: starting the next scene, and the notes of the one that is running."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST

from resolution.preparing import plans, services
from resolution.preparing.forms import NotesForm, UnpreparedForm
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.views.sessions import end_session
from rpgtools.campaigns.visible_scenes import table_address
from rpgtools.web import shown
from rpgtools.web.pages import HtmxRequest, done, go, is_showing, pressed, status_of


@gm_only
def new_scene(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    if pressed(request)[0] == "end":  # a page of release 0.1.0 had that button here
        return end_session(request, campaign=seat.campaign.uid)
    if request.method != "POST":
        form = UnpreparedForm(seat, None)
    else:
        with acting(request, seat) as act:
            form = UnpreparedForm(act.seat, request.POST)
            if form.is_valid():
                shown.check(request, form.shown)
                staying = [npc for npc in form.present if npc.uid in form.cleaned_data["staying"]]
                services.start_unprepared(act, form.cleaned_data["scene"], staying)
                return done(request)
    context = {"form": form}
    return render(request, "resolution/preparing/new_scene.html", context, status=status_of(form))


@gm_only
@require_POST
def start(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    with acting(request, seat) as act:
        prepared = plans.find(act.seat, uid)
        shown.check(request, plans.plan_of(act.seat, prepared).shown)
        services.start(act, prepared)
    there = table_address(act.seat)
    return done(request) if is_showing(request, there) else go(request, there)


@gm_only
def notes(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    if request.method != "POST":
        prepared = plans.find(seat, uid)
        form, part = NotesForm(row=prepared), ""
    else:
        with acting(request, seat) as act:
            prepared = plans.find(act.seat, uid)
            sent = NotesForm(request.POST, row=prepared)
            if sent.merge():
                act.stale(GM_ONLY)
        form, part = NotesForm(row=prepared).after(sent), "#saved"
    context = {"prepared": prepared, "form": form}
    return render(
        request, f"resolution/preparing/notes.html{part}", context, status=status_of(form)
    )
