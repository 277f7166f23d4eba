"""The pictures on a page, and in its GM-only section."""

from dataclasses import dataclass

from django.db.models import QuerySet

from resolution.notebook import places
from resolution.notebook.models import Page, PagePicture
from rpgtools import limits
from rpgtools.campaigns.models import Picture, Seat
from rpgtools.campaigns.pictures.store import NoRoom
from rpgtools.campaigns.pictures.views import Sight


@dataclass(frozen=True)
class Figure:
    uid: str
    name: str  # by which the text places it
    caption: str
    gm_only: bool
    url: str
    thumbnail_url: str
    width: int
    height: int


def visible_on(page: Page, seat: Seat) -> QuerySet[PagePicture]:
    rows = page.pictures.order_by("number", "pk")
    return rows if seat.is_gm else rows.filter(gm_only=False)


def figures(page: Page, seat: Seat) -> list[Figure]:
    return [
        Figure(
            *(row.uid, places.name_of(row.number, gm_only=row.gm_only), row.caption, row.gm_only),
            *(row.picture.get_absolute_url(), row.picture.thumbnail_url),
            *(row.picture.width, row.picture.height),
        )
        for row in visible_on(page, seat).prefetch_related("picture")
    ]


def check_room(page: Page, *, gm_only: bool) -> None:
    if page.pictures.filter(gm_only=gm_only).count() >= limits.PAGE_PICTURES:
        raise NoRoom(
            f"A page holds {limits.PAGE_PICTURES} pictures at most. Remove one, or start another."
        )


def sight(picture: Picture, seat: Seat) -> Sight:
    pages = Page.objects.visible_to(seat).filter(pictures__picture=picture, pictures__gm_only=False)
    return Sight.WHOLE if pages.exists() else Sight.NOTHING
