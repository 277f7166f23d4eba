from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.models import Character
from rpgtools.campaigns import games, guests, seating, site_passphrase
from rpgtools.campaigns.access import public
from rpgtools.campaigns.forms import CampaignForm
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import posted, status_of

COUNTED = 24  # of someone's latest campaigns say what is new in them


@public
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(posted(request), initial={"your_name": getattr(request.user, "name", "")})
    if form.is_valid():
        site_passphrase.admit(request)
        name, system, gm = (form.cleaned_data[field] for field in ("name", "system", "your_name"))
        seat = guests.take_new_seat(request, gm, lambda: seating.create_campaign(name, system, gm))
        return redirect(seat.campaign)
    user = request.user.pk or 0
    seats = Seat.objects.filter(holdings__user=user, active=True).select_related("campaign")
    last_chosen = {seat.campaign_id: seat for seat in seats.order_by("holdings__chosen")}
    # Someone with two seats in a campaign sees only the characters that their current one may.
    acted = [s for s in seats if (now := last_chosen[s.campaign_id]) == s or now.is_gm]
    characters = Character.objects.filter(owner=user) | Character.objects.filter(seat__in=acted)
    mine = characters.filter(retired=False).order_by("-pk")
    context = {
        "form": form,
        "locked": site_passphrase.locked(request),
        "games": games.all_games(),
        "seats": list(reversed(last_chosen.values())),
        "counted": COUNTED,
        "held": [seat.uid for seat in seats],  # the drafts of any other seat leave this device
        "characters": mine.values("uid", "name", "system", "campaign__name"),
    }
    return render(request, "characters/home.html", context, status=status_of(form))
