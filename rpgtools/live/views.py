from django.http import HttpRequest, HttpResponse, QueryDict

from rpgtools.campaigns.access import seated
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.live.asgi import LISTENER
from rpgtools.live.events import Listener, event, gather, patch_events


@seated
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Authorise a stream and finish, so that no thread or connection waits with it."""
    scope = getattr(request, "scope", {})
    if LISTENER not in scope:
        # Under WSGI, as with `manage.py runserver`, nothing can hold a stream open.
        events = news(seat, request.GET) + event("poll")
        return HttpResponse(events, content_type="text/event-stream")
    listener = scope[LISTENER] = _listener(seat, request.GET)
    listener.session_key = request.session.session_key
    return HttpResponse()


@seated
def poll(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What the stream would send, as an ordinary answer that no proxy holds back."""
    return HttpResponse(news(seat, request.GET), content_type="text/plain; charset=utf-8")


def news(seat: Seat, position: QueryDict) -> str:
    (update,) = gather([_listener(seat, position)])
    return update.events + patch_events([update])[0]


def _listener(seat: Seat, position: QueryDict) -> Listener:
    """`position` is what the page has: its last entry (`after`), and its seat's `revision`.

    A page that shows no entries says `log=no`, and the table says `patches=yes`.
    """
    after = position.get("after", "")
    entries = Entry.objects.visible_to(seat).values_list("pk", flat=True)
    known = entries.filter(uid=after).first() if after.isalnum() else None
    return Listener(
        campaign_id=seat.campaign_id,
        campaign_uid=seat.campaign.uid,
        seat_id=seat.pk,
        holding_id=seat.holding.pk,
        is_gm=seat.is_gm,
        position=known or 0,
        revision=position.get("revision", ""),
        wants_entries=position.get("log") != "no",
        takes_patches=position.get("patches") == "yes" and not seat.watched,
        side_scene_id=seat.side_scene_id,
        astray=bool(after) and not known,
    )
