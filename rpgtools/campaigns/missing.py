"""Says why an address leads nowhere, where that gives nothing away."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse

from rpgtools.campaigns.access import VIEW_AS
from rpgtools.campaigns.models import Campaign, Tombstone
from rpgtools.web import cookies, errors


def remember_deleted(campaign: Campaign, more_ids: Iterable[str]) -> None:
    """Keep the random parts of its addresses, and nothing that anyone wrote."""
    tokens = campaign.seats.filter(active=True).values_list("token", flat=True)
    keys = [campaign.uid, campaign.invitation, *tokens, *more_ids]
    Tombstone.objects.bulk_create(Tombstone(key=key) for key in keys)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    explained = deleted(request) or _signed_out(request) or _hidden_from_this_seat(request)
    return explained or errors.not_found(request, exception)


def deleted(request: HttpRequest) -> HttpResponse | None:
    in_address = request.resolver_match.kwargs.values() if request.resolver_match else ()
    if not Tombstone.objects.filter(key__in=in_address).exists():
        return None
    text = (
        "Its GM or the site’s host deleted it, or it was a demo that nobody kept. Its characters "
        "and its log went with it, so its links no longer work."
    )
    return errors.explain(request, 404, "This campaign has been deleted", text)


def _signed_out(request: HttpRequest) -> HttpResponse | None:
    match = request.resolver_match
    if not match or "token" in match.kwargs or not cookies.was_signed_out(request):
        return None  # a link with a token needs no sign-in, so that is not why it fails
    text = "You are no longer signed in here. Sign in, open your seat link, or ask the GM for it."
    title = "This device was signed out"
    return errors.explain(request, 404, title, text, sign_in=True, signed_out=True)


def _hidden_from_this_seat(request: HttpRequest) -> HttpResponse | None:
    """For a GM who is asking as one of their players."""
    gm = next((h.seat for h in getattr(request, "holdings", ()) if h.seat.is_gm), None)
    seat = getattr(request, "seat", None)
    if gm is None or (seat and seat.is_gm):
        return None
    if seat is None:
        if not (VIEW_AS in request.GET or "seat" in request.GET or "X-Seat" in request.headers):
            return None  # the tab named no seat, so the address is another system's
        text = "The seat that this tab was showing is no longer a player’s at this table."
    elif VIEW_AS in request.GET:
        text = f"This tab views the table as {seat.name}, who can see nothing at this address."
    else:
        text = (
            f"You are acting as {seat.name}, who can see nothing at this address. "
            "“Switch seat” in the table’s menu takes you back to the GM’s."
        )
    back = gm.campaign.get_absolute_url()
    return errors.explain(request, 404, "Not from this seat", text, back=back)
