"""The notebook's list and one page of it. Each is a page, or opens in the dialog over any other."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from resolution.notebook import backlinks, visibility
from resolution.notebook.forms import NewPageForm
from resolution.notebook.models import Page
from resolution.notebook.names import Directory
from rpgtools import limits
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Seat
from rpgtools.prose.links import writable
from rpgtools.text import by_name, fold
from rpgtools.web.pages import HtmxRequest

PAGES_AT_ONCE, TAGS_AT_ONCE = 60, 30
DIALOG = "dialog-body"


@seated
@require_safe
def notebook(request: HtmxRequest, seat: Seat) -> HttpResponse:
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
        "tag": wanted if key else "",
        "tags": _commonest(list(tags.values()), key),
        "form": NewPageForm(),
        "has_deleted": Page.objects.restorable_by(seat).exists(),
    }
    return _page_or_dialog(request, "list", context)


def _commonest(tagged: list[dict[str, str]], chosen: str) -> list[tuple[str, bool]]:
    """Each with whether it is the chosen one. Any other is a tap away, on a page that has it."""
    spelt = {key: tag for tags in reversed(tagged) for key, tag in tags.items()}
    counts = Counter(key for tags in tagged for key in tags)
    keys = {key for key, _ in counts.most_common(TAGS_AT_ONCE)} | ({chosen} & spelt.keys())
    return [(spelt[key], key == chosen) for key in sorted(keys, key=by_name)]


@seated
@require_safe
def page(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    seen = visibility.see(visibility.find(seat, uid), seat)
    return _page_or_dialog(request, "page", {"page": seen, "backlinks": backlinks.to(seat, uid)})


def _page_or_dialog(request: HtmxRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    in_dialog = request.htmx.target in (DIALOG, "open-page")
    template = f"resolution/notebook/{name}.html" + "#body" * in_dialog
    return render(request, template, {**context, "in_dialog": in_dialog})


@seated
@require_safe
def suggestions(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = Directory(seat).suggest(request.GET.get("q", "")[: limits.LINE])
    return JsonResponse({"names": [{"name": writable(t.name), "note": t.note} for t in found]})
