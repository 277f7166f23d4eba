"""How many sheets the site keeps outside campaigns, where anyone may make them."""

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.http import HttpRequest

from characters.models import Character
from rpgtools.campaigns.models import Holding
from rpgtools.refusal import Refusal
from rpgtools.text import counted
from rpgtools.web import throttles


class OverQuota(Refusal):
    status = 403


def admit(request: HttpRequest) -> None:
    """Call before making a sheet outside any campaign, and before making a guest to own it."""
    check(request)
    throttles.SHEETS.spend(throttles.address_of(request))


def check(request: HttpRequest) -> None:
    throttles.SHEETS.check(throttles.address_of(request))
    check_owner(request.user.pk or 0)


def check_owner(user_id: int) -> None:
    """Whoever sits at a table is a member of the site, and has the usual limit on characters."""
    if Holding.objects.filter(user=user_id).exists():
        return
    if Character.objects.filter(owner=user_id).count() >= settings.GUEST_SHEETS:
        most = counted(settings.GUEST_SHEETS, "sheet")
        raise OverQuota(
            f"This site keeps {most} for someone who is in no campaign. Join one to make more."
        )
    if (total := settings.GUEST_SHEETS_TOTAL) is not None:
        seated = Holding.objects.filter(user=OuterRef("owner"))
        if Character.objects.filter(~Exists(seated), campaign=None)[:total].count() >= total:
            raise OverQuota(
                "This site has no room for more sheets from people who are in no campaign. "
                "Join one, or ask whoever runs the site."
            )
