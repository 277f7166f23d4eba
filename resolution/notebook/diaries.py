"""A diary that leaves with a sheet file or a copy, or arrives with one."""

from resolution.notebook import services
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Seat


def read(seat: Seat) -> str:
    page = services.diary_of(seat)
    return page.text if page else ""


def receive(act: Act, name: str, text: str) -> None:
    """A diary that is already here may have other readers, so nothing is ever added to it."""
    owner = None if act.seat.is_gm else act.seat
    own = act.campaign.pages.filter(owner=owner, deleted=None)
    if read(act.seat).startswith(text) or own.filter(text=text).exists():
        return
    if owner and not services.diary_of(owner):
        services.write_diary(act, text)
    else:
        services.create(act, f"The diary that came with {name}", text, tags="diary")
