"""A seat link makes another browser hold a seat. To its person, that is one more device."""

from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from rpgtools.campaigns import devices, seating
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.models import Device, Holding, Seat, User


@dataclass(frozen=True)
class Sharer:
    """Another user who holds some of a person's own seats."""

    user: User
    seats: list[Seat]

    @property
    def uid(self) -> str:
        return salted_hmac("sharer", str(self.user.pk), algorithm="sha256").hexdigest()[:16]

    @property
    def device(self) -> Device | None:
        """A guest has just one. Which devices an account has is its owner's business."""
        return None if self.user.username else devices.signed_in(self.user).first()


def sharers(user: User) -> list[Sharer]:
    holdings = Holding.objects.filter(seat__in=_own_seats(user)).exclude(user=user)
    found: dict[int, Sharer] = {}
    for holding in holdings.select_related("user", "seat__campaign").order_by("pk"):
        found.setdefault(holding.user_id, Sharer(holding.user, [])).seats.append(holding.seat)
    return list(found.values())


def shut_out(sharer: Sharer) -> None:
    """They keep whatever else they hold: this person has a say over these seats only."""
    for seat in sharer.seats:
        with acting_as(seat) as act:
            seating.shut_out(act, act.seat, act.seat.holdings.filter(user=sharer.user))


def _own_seats(user: User) -> list[int]:
    """Those that they made, and the first that they took in each campaign.

    Any other is borrowed, as when a GM opens a player's link: that player is no device of theirs.
    """
    holdings = list(user.holdings.filter(seat__active=True).select_related("seat").order_by("-pk"))
    first = {holding.seat.campaign_id: holding for holding in holdings}
    return [h.seat_id for h in holdings if h.made_with or h in first.values()]
