from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from rpgtools.campaigns import reading
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Entry, Seat


@seated
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    entries = Entry.objects.visible_to(seat).order_by("-pk")
    if cursor := request.GET.get("before"):
        entries = entries.filter(pk__lt=get_object_or_404(entries, uid=cursor).pk)
    return render(
        request, "resolution/history/history.html", {"entries": reading.tell(seat, entries[:50])}
    )


@seated
def entry(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    found = get_object_or_404(Entry.objects.visible_to(seat), uid=uid)
    return render(
        request, "resolution/history/history.html", {"entries": reading.tell(seat, [found.pk])}
    )
