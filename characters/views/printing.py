"""Pages for paper. static/js/print.js shrinks a crowded one until it fits."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters import notes
from characters.access import sheet_reader
from characters.models import Character
from characters.visibility import Cast, see
from rpgtools.campaigns import games
from rpgtools.campaigns.access import gm_only, public
from rpgtools.campaigns.models import Seat
from rpgtools.text import shorten

# More notes than this would crowd the sheet itself off the page.
NOTE_CHARACTERS = 1_500
NOTE_LINES = 20


@public
def blank(request: HttpRequest, system: str) -> HttpResponse:
    context = {"game": games.get_or_404(system), "character": None, "sheet": None}
    return render(request, "characters/print_sheet.html", context | _part(system))


@sheet_reader
def sheet(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    seen = see(character, seat)
    lines = [line for line in notes.to_print(character, seat).splitlines() if line.strip()]
    printed = shorten("\n".join(lines[:NOTE_LINES]), NOTE_CHARACTERS).splitlines()
    context = {
        "game": games.get(character.system),
        "character": seen,
        "sheet": seen.sheet,
        "notes": printed,
        "notes_cut": printed != lines,
    }
    return render(request, "characters/print_sheet.html", context | _part(character.system))


@gm_only
def party(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"game": seat.campaign.game, "party": Cast(seat).party}
    return render(request, "characters/print_party.html", context)


def _part(system: str) -> dict[str, str]:
    return {"system_template": f"characters/{system}/print.html"}
