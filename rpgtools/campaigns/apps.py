from django.apps import AppConfig

from rpgtools.web import additions
from rpgtools.web.additions import MenuLink


class CampaignsConfig(AppConfig):
    name = "rpgtools.campaigns"

    def ready(self) -> None:
        from rpgtools.campaigns import scenes, seating  # noqa: F401  (they register their kinds)

        additions.add_to_menu(MenuLink(50, "People", "people"))
