"""Getting things back: a page's earlier versions, and deleted pages."""

from django.core.paginator import Paginator
from django.db.models.functions import Length
from django.http import HttpResponse
from django.shortcuts import redirect

from resolution.notebook import services, versions, visibility
from resolution.notebook.models import Page
from resolution.notebook.views.drawing import draw, in_dialog
from resolution.notebook.views.reading import lead_to_page
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Gone
from rpgtools.web.pages import HtmxRequest, done, pressed

PAGES_AT_ONCE = 60
MOST_VERSIONS = 120  # above what both sections keep, though an imported page may have more


@seated
def page_versions(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    """The list, or with `?version=` one of them to read."""
    if request.method == "POST":
        with acting(request, seat) as act:
            page = visibility.find(act.seat, uid)
            version = versions.visible_to(act.seat, page).filter(uid=pressed(request)[1]).first()
            if version is None:
                raise Gone("That version is no longer kept.")
            services.bring_back(act, page, version)
        return lead_to_page(request, seat, uid)

    page = visibility.find(seat, uid)
    if not page.writable_by(seat):
        return redirect(visibility.address(seat, uid))
    rows = versions.visible_to(seat, page)
    columns = ("uid", "gm_only", "saved", "title", "author__name")
    listed = list(rows.values(*columns, size=Length("text"))[:MOST_VERSIONS])
    present = {each["gm_only"]: each["uid"] for each in reversed(listed)}
    asked = [each["uid"] for each in listed if each["uid"] == request.GET.get("version")]
    context = {
        "page": visibility.see(page, seat),
        "versions": listed,
        "present": list(present.values()),
        "chosen": rows.filter(uid__in=asked).values(*columns, "text").first(),
    }
    return draw(request, seat, "versions", context)


@seated
def deleted(request: HtmxRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        verb, uid = pressed(request)
        with acting(request, seat) as act:
            page = Page.objects.restorable_by(act.seat).filter(uid=uid).first()
            if page is None:
                raise Gone("That page is no longer among the deleted ones.")
            (services.delete_for_good if verb == "destroy" else services.restore)(act, page)
        if verb != "destroy":
            return lead_to_page(request, seat, uid)
        if not in_dialog(request, seat):
            return done(request)

    rows = Page.objects.restorable_by(seat).order_by("-deleted", "-pk")
    part = Paginator(rows.values_list("pk", flat=True), PAGES_AT_ONCE).get_page(
        request.GET.get("part")
    )
    context = {"pages": visibility.listing(seat, rows.filter(pk__in=list(part))), "part": part}
    return draw(request, seat, "deleted", context)
