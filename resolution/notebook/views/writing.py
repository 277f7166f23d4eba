"""Starting a page, writing on it, and a player's diary."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from resolution.notebook import pictures, services, visibility
from resolution.notebook.forms import DiaryForm, NewPageForm, PageForm
from resolution.notebook.models import Page
from resolution.notebook.views.drawing import draw, in_dialog
from resolution.notebook.views.reading import lead_to_page
from rpgtools import limits
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.pictures import preparing, store
from rpgtools.refusal import Refusal
from rpgtools.server import size_limit
from rpgtools.web import uploads
from rpgtools.web.pages import INVALID, HtmxRequest, go, pressed, status_of


@seated
@require_POST
def new(request: HtmxRequest, seat: Seat) -> HttpResponse:
    verb, linked = pressed(request)
    form = NewPageForm({"title": linked} if verb == "start" else request.POST)
    if not form.is_valid():
        return render(request, "resolution/notebook/list.html#new", {"form": form}, status=INVALID)
    with acting(request, seat) as act:
        page = services.create(act, form.cleaned_data["title"])
    if in_dialog(request, seat):
        return _editor(request, seat, page, PageForm(seat, page))
    return go(request, reverse("edit_page", args=[seat.campaign.uid, page.uid]))


@seated
def edit(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    if request.method != "POST":
        page = visibility.find(seat, uid)
        if not page.writable_by(seat):
            return redirect(visibility.address(seat, uid))
        return _editor(request, seat, page, PageForm(seat, page))
    verb, which = pressed(request)
    with acting(request, seat) as act:
        page = visibility.find(act.seat, uid)
        sent = PageForm(act.seat, page, request.POST)
        sent.save(act)
        if verb == "remove" and (row := sent.pictures.get(f"caption-{which}")):
            services.remove_picture(act, page, row)
    if verb == "done" and not sent.errors:
        return lead_to_page(request, seat, uid)
    return _editor(request, seat, page, PageForm(seat, page).after(sent), "#form")


def _editor(
    request: HtmxRequest,
    seat: Seat,
    page: Page,
    form: PageForm,
    piece: str = "",
    refusal: Refusal | None = None,
) -> HttpResponse:
    seen = visibility.see(page, seat)
    context = {
        "page": seen,
        "form": form,
        "figures": [(each, form[f"caption-{each.uid}"]) for each in seen.figures],
        "gm_figures": [(each, form[f"caption-{each.uid}"]) for each in seen.gm_figures],
        "limit": limits.PICTURE_FILE,
        "too_large": preparing.FAULTS["size"],
        "error": refusal,
        "section": "gm" if "gm" in request.GET else "all",
    }
    if not piece:
        return draw(request, seat, "edit", context)
    status = INVALID if refusal else status_of(form)
    return render(request, f"resolution/notebook/edit.html{piece}", context, status=status)


def _may_send(request: HttpRequest, seat: Seat, uid: str) -> None:
    page, gm_only = visibility.find(seat, uid), "gm" in request.GET
    services.check_may_write(seat, page, gm_only=gm_only)
    pictures.check_room(page, gm_only=gm_only)
    store.check_upload(request, seat)


@seated
@size_limit.accepts(limits.PICTURE_FILE, _may_send)
@require_POST
def add_picture(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    """With `?gm`, to the GM-only section."""
    _may_send(request, seat, uid)
    gm_only, refusal = "gm" in request.GET, None
    try:
        picture = preparing.for_request(request, uploads.uploaded(request), crop=None)
    except preparing.BadPicture as bad:
        refusal = bad
    else:
        with acting(request, seat) as act:
            services.add_picture(act, visibility.find(act.seat, uid), picture, gm_only=gm_only)
    page = visibility.find(seat, uid)
    return _editor(request, seat, page, PageForm(seat, page), "#form", refusal)


@seated
def diary(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The box on a player's Sheet tab."""
    if seat.is_gm:
        raise PermissionDenied("A diary is a player’s. Start a page in the notebook instead.")
    if request.method == "POST":
        with acting(request, seat) as act:
            sent = DiaryForm(act.seat, request.POST)
            sent.save(act)
        form = DiaryForm(seat).after(sent)
    else:
        form = DiaryForm(seat)
    context = {"form": form, "url": form.page and visibility.address(seat, form.page.uid)}
    return render(request, "resolution/notebook/diary.html#form", context, status=status_of(form))
