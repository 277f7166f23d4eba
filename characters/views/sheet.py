"""Reading a sheet and its notes."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render

from characters import notes as private_notes
from characters import versions
from characters.access import owner_or_gm, sheet_reader
from characters.editing import editing, why_not_rebuild
from characters.forms import GMNotesForm, NotesForm
from characters.models import Character
from characters.portraits import FALSE_FACE
from characters.views.portraits import chooser
from characters.visibility import see
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import HtmxRequest, status_of

IN_VERSIONS = {"concept", "known_for", "description"}  # the rest is private


@sheet_reader
def sheet(request: HttpRequest, seat: Seat | None, character: Character) -> HttpResponse:
    seen = see(character, seat)
    context = {
        "character": seen,
        "why_not_rebuild": why_not_rebuild(seat, character) if seen.controlled else "",
        "form": NotesForm(character, seat) if seen.controlled else None,
        "chooser": chooser(character) if seen.controlled else None,
        "false_chooser": chooser(character, FALSE_FACE) if seen.alias else None,
        "other_notes": private_notes.to_read(character, seat),
    }
    return render(request, "characters/sheet.html", context)


@owner_or_gm
def notes(request: HtmxRequest, seat: Seat | None, character: Character) -> HttpResponse:
    """With `?tab`, for the table, where one page may have the forms of several characters.

    With `?dialog`, a GM's own box alone.
    """
    kind = GMNotesForm if "dialog" in request.GET and seat and seat.is_gm else NotesForm
    if request.method != "POST":
        if not request.htmx:
            return HttpResponseNotAllowed(["POST"])  # by itself, the form is no page
        return _draw_notes(request, seat, character, kind(character, seat))
    with editing(request, seat, character) as act:
        sent = kind(character, seat, request.POST)
        changes = sent.merge()
        if changes.keys() & IN_VERSIONS:
            versions.record(character, str(seat or character.owner), "Changed: Who they are")
        if act and changes.keys() - IN_VERSIONS:
            act.redraw(only(seat))
    return _draw_notes(request, seat, character, kind(character, seat).after(sent))


def _draw_notes(
    request: HttpRequest, seat: Seat | None, character: Character, form: NotesForm
) -> HttpResponse:
    if isinstance(form, GMNotesForm):
        drawn = {"character": character, "gm_notes_form": form}
        return render(request, "characters/tools.html#gm_notes", drawn, status=status_of(form))
    if in_tab := "tab" in request.GET:
        form.auto_id = f"id_{character.uid}_%s"
    context = {"character": see(character, seat), "form": form, "in_tab": in_tab}
    context["action"] = request.path + "?tab" * in_tab
    return render(request, "characters/notes.html", context, status=status_of(form))
