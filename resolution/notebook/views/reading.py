"""The notebook's list and one page of it."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from resolution.notebook import backlinks, visibility
from resolution.notebook.forms import NewPageForm
from resolution.notebook.models import Page
from resolution.notebook.names import Directory, directory_for
from resolution.notebook.views.drawing import draw, in_dialog
from rpgtools import limits
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Seat
from rpgtools.prose.links import writable
from rpgtools.refusal import Gone
from rpgtools.text import by_name, fold
from rpgtools.web.pages import HtmxRequest, go

PAGES_AT_ONCE, TAGS_AT_ONCE = 60, 30


@seated
@require_safe
def notebook(request: HtmxRequest, seat: Seat) -> HttpResponse:
    return drawn_list(request, seat)


def drawn_list(request: HtmxRequest, seat: Seat, said: str = "") -> HttpResponse:
    wanted = request.GET.get("tag", "")[: limits.PAGE_TAGS]
    key, visible = fold(wanted), Page.objects.visible_to(seat)
    rows = list(visible.only("uid", "title", "tags", "is_premise"))
    rows.sort(key=lambda row: (not row.is_premise, by_name(row.title), row.pk))
    tags = {row.pk: {fold(tag): tag for tag in visibility.tags_in(row.tags)} for row in rows}
    tagged = [row for row in rows if not key or key in tags[row.pk]]
    part = Paginator(tagged, PAGES_AT_ONCE).get_page(request.GET.get("part"))
    listed = visibility.listing(seat, visible.filter(pk__in=[row.pk for row in part]))
    order = [row.uid for row in part]
    context = {
        "pages": sorted(listed, key=lambda each: order.index(each.uid)),
        "part": part,
        "said": said,
        "tag": wanted if key else "",
        "tags": _commonest(list(tags.values()), key),
        "form": NewPageForm(),
        "has_deleted": Page.objects.restorable_by(seat).exists(),
    }
    return draw(request, seat, "list", context)


def _commonest(tagged: list[dict[str, str]], chosen: str) -> list[tuple[str, bool]]:
    """Each with whether it is the chosen one. Any other is a tap away, on a page that has it."""
    spelt = {key: tag for tags in reversed(tagged) for key, tag in tags.items()}
    counts = Counter(key for tags in tagged for key in tags)
    keys = {key for key, _ in counts.most_common(TAGS_AT_ONCE)} | ({chosen} & spelt.keys())
    return [(spelt[key], key == chosen) for key in sorted(keys, key=by_name)]


@seated
@require_safe
def page(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    try:
        return drawn_page(request, seat, uid)
    except Gone as gone:
        if request.htmx.target != "open-page":
            raise
        # It is open over the table, where a refusal would leave its text on the screen.
        return render(request, "resolution/notebook/page.html#gone", {"gone": gone})


def drawn_page(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    seen = visibility.see(visibility.find(seat, uid), seat)
    unwritten = (
        directory_for(seat).unknown_in(f"{seen.text}\n\n{seen.gm_text}") if seat.is_gm else []
    )
    context = {"page": seen, "backlinks": backlinks.to(seat, uid), "unwritten": unwritten}
    return draw(request, seat, "page", context)


def lead_to_page(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    """After an action."""
    if in_dialog(request, seat):
        return drawn_page(request, seat, uid)
    return go(request, visibility.address(seat, uid))


@seated
@require_safe
def suggestions(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = Directory(seat).suggest(request.GET.get("q", "")[: limits.LINE])
    return JsonResponse({"names": [{"name": writable(t.name), "note": t.note} for t in found]})
