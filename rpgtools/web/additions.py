"""What an app adds to the pages of the apps below it, which may not name it themselves.

A template offers a place with `{% additions "place" %}`. An app fills it, or adds to the campaign's
menu, in its `AppConfig.ready()`.
"""

from collections import defaultdict
from dataclasses import dataclass


@dataclass(frozen=True)
class MenuLink:
    position: int  # lowest first
    label: str
    url_name: str  # of an address that takes the campaign's id
    gm_only: bool = False
    subpages: tuple[str, ...] = ()  # the names of other addresses on which it is marked as current


_menu: set[MenuLink] = set()
_templates: dict[str, list[str]] = defaultdict(list)


def add_to_menu(*links: MenuLink) -> None:
    _menu.update(links)


def menu(*, gm: bool) -> list[MenuLink]:
    return sorted((link for link in _menu if gm or not link.gm_only), key=lambda x: x.position)


def add(place: str, template: str) -> None:
    """The template is drawn with the context of the page that offers the place."""
    if template not in _templates[place]:  # Django may call `ready` more than once
        _templates[place].append(template)


def templates_for(place: str) -> list[str]:
    return _templates[place]
