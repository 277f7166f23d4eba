from django.apps import AppConfig

from rpgtools.web import additions
from rpgtools.web.additions import MenuLink


class CampaignsConfig(AppConfig):
    name = "rpgtools.campaigns"

    def ready(self) -> None:
        from django.contrib.auth import user_logged_in

        from rpgtools.campaigns import (  # noqa: F401  (the last three register their kinds)
            devices,
            scenes,
            seating,
            side_scenes,
        )

        user_logged_in.connect(devices.note)
        additions.add_to_menu(MenuLink(50, "People", "people"))
