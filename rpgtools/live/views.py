from django.http import HttpRequest, HttpResponse

from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.live.asgi import LISTENER
from rpgtools.live.events import Listener, event, gather


@seated
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Authorise a stream and finish, so that no thread or connection waits with it.

    `after` is the last entry that the page has; an unknown one starts the log afresh.
    """
    cursor = request.headers.get("Last-Event-ID") or request.GET.get("after", "")
    known = Entry.objects.visible_to(seat).filter(uid=cursor).values_list("pk", flat=True).first()
    listener = Listener(
        campaign_id=seat.campaign_id,
        campaign_uid=seat.campaign.uid,
        seat_id=seat.pk,
        holding_id=seat.holding.pk,
        is_gm=seat.is_gm,
        position=known or 0,
        revision=request.GET.get("revision", ""),
    )
    scope = getattr(request, "scope", {})
    if LISTENER in scope:
        scope[LISTENER] = listener
        return HttpResponse()
    # Under WSGI, as with `manage.py runserver`, send what there is and have the page ask again.
    (update,) = gather([listener])
    return HttpResponse(update.events + event("poll"), content_type="text/event-stream")
