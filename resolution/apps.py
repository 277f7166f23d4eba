from django.apps import AppConfig

from rpgtools.web import additions
from rpgtools.web.additions import MenuLink


class ResolutionConfig(AppConfig):
    name = "resolution"

    def ready(self) -> None:
        from characters import editing
        from characters.signals import character_deleted, characters_changed
        from resolution import expiry
        from resolution.archive import deleting
        from resolution.catching_up import previously
        from resolution.contests import rulings, services, waiting  # noqa: F401
        from resolution.dice import seeds
        from resolution.posts import kinds  # noqa: F401  (these register their kinds)
        from resolution.scenes import sharing  # noqa: F401
        from resolution.views import table
        from rpgtools.campaigns import signals
        from rpgtools.live import patches
        from rpgtools.ops import backups
        from rpgtools.server import chores

        signals.campaign_created.connect(seeds.on_campaign_created)
        backups.restored.connect(seeds.on_campaign_created)
        signals.session_ended.connect(seeds.on_session_ended)
        signals.session_ended.connect(previously.on_session_ended)
        patches.draw_with(table.patches)
        chores.register(deleting.purge_all)
        chores.register(expiry.expire_if_due)
        characters_changed.connect(waiting.on_characters_changed)
        character_deleted.connect(waiting.on_character_deleted)
        signals.closing_side_scene.connect(waiting.on_closing_side_scene)
        signals.leaving_side_scene.connect(waiting.on_leaving_side_scene)
        editing.build_holds.append(waiting.build_hold)

        history_pages = ("recap", "statistics", "dice", "entry")
        additions.add_to_menu(
            MenuLink(10, "Table", "table"),
            MenuLink(30, "History", "history", subpages=history_pages),
            MenuLink(40, "Rules", "rules"),
        )
        additions.add("character_tools", "resolution/moves.html#addition")
        additions.add("entry", "resolution/entry.html")
        additions.add("rules_link", "resolution/rules_link.html")
        additions.add("home_sections", "resolution/home_demos.html")
        additions.add("home_campaign", "resolution/catching_up/campaign.html")
        additions.add("home_links", "resolution/archive/home_link.html")
        additions.add("settings_sections", "resolution/archive/settings.html")
        additions.add("person_sections", "resolution/history/person.html")
        additions.add("sheet_links", "resolution/history/sheet_link.html")
        additions.add("account_deletion_campaign_links", "resolution/archive/account_deletion.html")
