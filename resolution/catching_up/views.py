from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from resolution.catching_up import asks, previously
from resolution.catching_up.backlog import Backlog
from resolution.posts import log
from rpgtools.campaigns import read_marks
from rpgtools.campaigns.access import gm_only, seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.refusal import Refusal
from rpgtools.web.forms import Text
from rpgtools.web.pages import done, posted, status_of


class SummaryForm(forms.Form):
    summary = Text("The story so far", previously.LONGEST, rows=12, required=True)


@seated
def unread(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What is new to the seat. A POST first says how far it has read in the log that it is in."""
    if request.method == "POST":
        entry = _entry_in_view(seat, request.POST.get("entry", ""))
        as_of = request.POST.get("as_of")
        read_marks.mark(seat, entry, _entry_in_view(seat, as_of) if as_of else 0)
    state = Backlog(seat).for_the_page()
    return JsonResponse(state | {"asks": [ask.key for ask in asks.of(seat)]})


def _entry_in_view(seat: Seat, uid: str) -> int:
    if (pk := log.position(seat, uid)) is None:
        raise Http404
    return pk


@gm_only
def summary(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    session = get_object_or_404(seat.campaign.sessions, uid=uid, ended__isnull=False)
    form = SummaryForm(posted(request), auto_id="previously-%s")
    if form.is_valid():
        with acting(request, seat) as act:
            if session != previously.last_ended(act.campaign):
                raise Refusal(f"Another game session has ended since {session}. Sum that one up.")
            previously.publish(act, form.cleaned_data["summary"])
        return done(request)
    form.initial["summary"] = previously.draft(session)
    context = {"form": form, "session": session}
    template = "resolution/catching_up/previously.html#form"
    return render(request, template, context, status=status_of(form))


@seated
@require_POST
def put_away(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    get_object_or_404(Entry.objects.visible_to(seat), uid=uid)
    read_marks.put_greeting_away(seat, uid)
    return done(request)
