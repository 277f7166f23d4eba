"""Showing a page, choosing its readers, pinning it and deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from resolution.notebook import handouts, services, visibility
from resolution.notebook.forms import ReadersForm, SharingForm, ShowForm
from resolution.notebook.models import Page
from resolution.notebook.views.drawing import in_dialog, notebook_of
from resolution.notebook.views.reading import drawn_list, drawn_page
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.visible_scenes import placed
from rpgtools.refusal import Refusal
from rpgtools.text import isolated
from rpgtools.web import shown
from rpgtools.web.pages import HtmxRequest, done, go, posted, pressed, status_of


@seated
def show(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    page = _managed(seat, uid)
    form = ShowForm(seat, posted(request))
    if pressed(request)[0]:
        with acting(request, seat) as act:
            form = ShowForm(act.seat, request.POST, sending=True)
            if form.is_valid():
                shown.check(request, form.shown)
                handouts.show(act, _managed(act.seat, uid), form.chosen)
                return done(request)
    return _dialog(request, seat, page, form, "show")


@seated
def readers(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    seat = placed(seat, None)
    page = _managed(seat, uid)
    form = ReadersForm(seat, page, posted(request))
    if pressed(request)[0]:
        with acting(request, seat) as act:
            page = _managed(act.seat, uid)
            form = ReadersForm(act.seat, page, request.POST, sending=True)
            if form.is_valid():
                shown.check(request, form.shown)
                services.set_audience(act, page, form.chosen, shared=form.cleaned_data["shared"])
                return done(request)
    return _dialog(request, seat, page, form, "readers")


@seated
@require_POST
def manage(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    verbs = {"pin": services.pin, "unpin": services.unpin, "delete": services.delete}
    verb = pressed(request)[0]
    with acting(request, seat) as act:
        page = _managed(act.seat, uid)
        if verb not in verbs:
            raise Refusal("Choose what to do with the page.")
        verbs[verb](act, page)
    if verb != "delete":
        return drawn_page(request, seat, uid) if in_dialog(request, seat) else done(request)
    said = f"“{isolated(page.title)}” is deleted. It can be restored from Deleted pages."
    if in_dialog(request, seat):
        return drawn_list(request, seat, said)
    messages.success(request, said)
    return go(request, notebook_of(seat))


def _managed(seat: Seat, uid: str) -> Page:
    page = visibility.find(seat, uid)
    services.check_manages(seat, page)
    return page


def _dialog(
    request: HttpRequest, seat: Seat, page: Page, form: SharingForm, name: str
) -> HttpResponse:
    context = {"page": visibility.see(page, seat), "form": form}
    template = f"resolution/notebook/sharing.html#{name}"
    return render(request, template, context, status=status_of(form))
