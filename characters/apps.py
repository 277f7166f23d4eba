from django.apps import AppConfig

from rpgtools.web import additions
from rpgtools.web.additions import MenuLink


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import campaign_settings, portraits, services  # noqa: F401  (for its kind)
        from characters.visibility import player_of_subject
        from rpgtools.campaigns import visible_entries
        from rpgtools.campaigns.pictures.views import sight_checks
        from rpgtools.campaigns.signals import user_merged

        visible_entries.find_players_by(player_of_subject())
        user_merged.connect(services.follow_user)
        sight_checks.append(portraits.sight)

        additions.add_to_menu(
            MenuLink(20, "Cast", "cast"), MenuLink(60, "Settings", "settings", gm_only=True)
        )
        additions.add("invitation_sections", "characters/invitation.html")
        additions.add("account_deletion_sections", "characters/account_deletion.html")
