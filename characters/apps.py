from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import campaign_settings, services  # noqa: F401  (these register kinds)
        from rpgtools.campaigns.signals import user_merged

        user_merged.connect(services.follow_user)
