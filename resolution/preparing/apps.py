from django.apps import AppConfig

from rpgtools.web import additions
from rpgtools.web.additions import MenuLink


class PreparingConfig(AppConfig):
    name = "resolution.preparing"

    def ready(self) -> None:
        link = MenuLink(22, "Scenes", "prepared_scenes", gm_only=True, subpages=("prepared_scene",))
        additions.add_to_menu(link)
        additions.add("several_npcs", "resolution/preparing/several.html")
