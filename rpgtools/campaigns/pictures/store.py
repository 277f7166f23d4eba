"""Keeping pictures, within their campaign's or their owner's room."""

from django.conf import settings
from django.db.models import Count, Sum
from django.http import HttpRequest

from rpgtools import limits
from rpgtools.campaigns.acts import check_may_act
from rpgtools.campaigns.models import Campaign, Picture, Seat, User
from rpgtools.refusal import Refusal
from rpgtools.web import throttles
from rpgtools.web.jsonfile import MB, size_in_words

Keeper = Campaign | User


class NoRoom(Refusal):
    status = 403


def check_upload(request: HttpRequest, seat: Seat | None, replacing: int | None = None) -> None:
    """Whether a picture may be sent at all. It is for `size_limit.accepts`, and for the view."""
    if seat:
        check_may_act(seat)
    throttles.PICTURES.check(throttles.address_of(request))
    keeper = seat.campaign if seat else request.user
    assert isinstance(keeper, Keeper)
    check_room(keeper, limits.THUMBNAIL, replacing)


def keep(keeper: Keeper, picture: Picture, replacing: int | None = None) -> Picture:
    """Save it, within an action, and delete the one with that id.

    Whatever it belongs to points at it, and must delete it when it is done with it.
    """
    check_room(keeper, picture.size, replacing)
    keeper.pictures.filter(pk=replacing or 0).delete()
    if isinstance(keeper, Campaign):
        picture.campaign = keeper
    else:
        picture.owner = keeper
    picture.save()
    return picture


def copy(keeper: Keeper, original: Picture) -> Picture:
    columns = ("width", "height", "size", "zoom", "across", "down", "thumbnail", "data")
    return keep(keeper, Picture(**{column: getattr(original, column) for column in columns}))


def check_campaign_holds(count: int, size: int) -> None:
    """No figure but the limit is given, since the rest would tell of pictures that are secret."""
    if not settings.CAMPAIGN_PICTURES_MB:
        raise NoRoom("This site keeps no pictures.")
    if count > limits.PICTURES or size > settings.CAMPAIGN_PICTURES_MB * MB:
        most = f"{settings.CAMPAIGN_PICTURES_MB:,} MB of"
        most = f"{limits.PICTURES:,}" if count > limits.PICTURES else most
        raise NoRoom(
            f"There is no room: this site keeps {most} pictures for a campaign. "
            "Remove some, or ask whoever runs the site."
        )


def check_room(keeper: Keeper, more: int, replacing: int | None = None) -> None:
    held = keeper.pictures.exclude(pk=replacing or 0).aggregate(
        count=Count("pk"), total=Sum("size", default=0)
    )
    if isinstance(keeper, Campaign) or not settings.CAMPAIGN_PICTURES_MB:
        check_campaign_holds(held["count"] + 1, held["total"] + more)
    elif held["total"] + more > limits.PICTURES_ALONE:
        raise NoRoom(
            f"There is no room: this site keeps {size_in_words(limits.PICTURES_ALONE)} of pictures "
            "for your characters that are in no campaign. Remove a portrait first."
        )
