from django.apps import AppConfig
from django.db.models.signals import post_save

from rpgtools.web import additions
from rpgtools.web.additions import MenuLink


class NotebookConfig(AppConfig):
    name = "resolution.notebook"

    def ready(self) -> None:
        from characters.diaries import Notebook, register
        from characters.signals import character_renamed
        from resolution.notebook import (
            backlinks,
            diaries,
            handouts,  # noqa: F401  (for its kind)
            names,
            pictures,
        )
        from resolution.preparing.models import PreparedScene
        from rpgtools.campaigns.pictures.views import sight_checks
        from rpgtools.web.tags import link_finders

        character_renamed.connect(names.on_character_renamed)
        post_save.connect(backlinks.on_scene_saved, PreparedScene)
        link_finders.append(names.finder)
        sight_checks.append(pictures.sight)
        register(Notebook(diaries.read, diaries.receive))

        subpages = ("page", "edit_page", "page_versions", "deleted_pages")
        additions.add_to_menu(MenuLink(25, "Notebook", "notebook", subpages=subpages))
        additions.add("invitation_premise", "resolution/notebook/premise.html")
        additions.add("sheet_tab", "resolution/notebook/diary.html#slot")
        additions.add("person_sections", "resolution/notebook/backlinks.html#person")
        additions.add("sheet_sections", "resolution/notebook/backlinks.html#sheet")
