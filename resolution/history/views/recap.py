from datetime import tzinfo

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.dateformat import format as format_date

from resolution.history import searching
from resolution.history.filters import Menu, cursor_field, session_field
from resolution.history.recap import chapters, markdown
from resolution.history.searching import Search
from resolution.history.zones import zone_of
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.audiences import anyone_at
from rpgtools.campaigns.entry_kinds import kinds
from rpgtools.campaigns.models import Entry, GameSession, Seat
from rpgtools.web import downloads
from rpgtools.web.forms import Toggle
from rpgtools.web.pages import INVALID

TEMPLATE = "resolution/history/recap.html"


class RecapForm(forms.Form):
    public = Toggle("Leave out secrets")
    quiet = Toggle("Leave out table talk")

    def __init__(self, seat: Seat, query: QueryDict) -> None:
        super().__init__(query, auto_id="recap-%s")
        self.seat = seat
        self.fields["session"] = session_field(seat)
        self.fields["after"] = cursor_field(seat)

    def clean_session(self) -> GameSession | None:
        """Unless one is chosen, the latest in which this seat saw something worth telling."""
        chosen: GameSession | None = self.cleaned_data["session"]
        if chosen:
            return chosen
        worth = [key for key, kind in kinds.items() if kind.in_recap]
        entries = Entry.objects.visible_to(self.seat).filter(kind__in=worth)
        latest = entries.select_related("session").order_by("pk").last()
        return latest.session if latest else self.seat.campaign.session

    def search(self) -> Search:
        reader = anyone_at(self.seat.campaign) if self.cleaned_data["public"] else self.seat
        return Search(reader).within(session=self.cleaned_data["session"])

    def menu(self) -> Menu:
        sessions = self.seat.campaign.sessions.order_by("-number")
        shown = self.cleaned_data.get("session")
        return Menu(
            self["session"], [(s.uid, str(s)) for s in sessions], shown.uid if shown else ""
        )


@seated
def recap(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = RecapForm(seat, request.GET)
    if not form.is_valid():
        return render(request, TEMPLATE, {"form": form}, status=INVALID)
    search, after = form.search(), form.cleaned_data["after"]
    ids = search.between(after and after.pk + 1).ids(searching.BATCH + 1, newest=False)
    entries = visible_entries.page_of(
        visible_entries.load(search.seat, ids[: searching.BATCH])[::-1]
    )
    context = {
        "form": form,
        "session": form.cleaned_data["session"],
        "byline": _byline(search, zone_of(request)),
        "chapters": chapters(search, entries, talk=not form.cleaned_data["quiet"]),
        "goes_on_after": entries[-1].uid if entries and len(ids) > len(entries) else "",
    }
    return render(request, TEMPLATE, context)


@seated
def download(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    form = RecapForm(seat, request.GET)
    if not form.is_valid():
        return render(request, TEMPLATE, {"form": form}, status=INVALID)
    search, session = form.search(), form.cleaned_data["session"]
    talk = not form.cleaned_data["quiet"]
    story = (each for batch in search.batches() for each in chapters(search, batch, talk=talk))
    text = markdown(str(session), _byline(search, zone_of(request)), story)
    name = f"{seat.campaign.name} session {session.number}.md"
    return downloads.text_file(request, text, name, "text/markdown; charset=utf-8")


def _byline(search: Search, zone: tzinfo) -> str:
    """The campaign's name and the date of the session's last entry.

    A session opens as soon as the one before ends, so its start may be days before it is played.
    """
    last = search.entries(pk=search.highest).rows.first()
    day = format_date(last.created.astimezone(zone), "j F Y") if last else ""
    return " · ".join(filter(None, [search.seat.campaign.name, day]))
