from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from resolution.history import charts, kept_tallies
from resolution.history.filters import Menu, session_field, session_options
from resolution.history.names import known_characters
from resolution.history.searching import Search
from resolution.history.tally import Tally
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import INVALID

TEMPLATE = "resolution/history/statistics.html"


@seated
def statistics(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.Form(request.GET, auto_id="statistics-%s")
    form.fields["session"] = session_field(seat)
    session = form.cleaned_data["session"] if form.is_valid() else None
    menu = Menu(form["session"], session_options(seat, session))
    if form.errors:
        return render(request, TEMPLATE, {"menu": menu}, status=INVALID)
    if session:
        tally = Tally().add(Search(seat).within(session=session))
    else:
        tally = kept_tallies.of_campaign(seat)
    by_character = tally.records(known_characters(seat))
    records = charts.named(by_character)
    luck, twist_luck = charts.luck(records), charts.twist_luck(records)
    context = {
        "menu": menu,
        "others": None in by_character,
        "faces": charts.faces(tally),
        "luck": luck,
        "luck_judged": any(row.judged for row in luck),
        "twists": charts.twists(records),
        "twist_luck": twist_luck,
        "twist_luck_judged": any(row.judged for row in twist_luck),
        "outcome_bars": charts.outcome_bars(records),
    }
    return render(request, TEMPLATE, context)
