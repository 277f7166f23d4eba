from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import casting, configuring  # noqa: F401  (they register their kinds)
        from rpgtools.campaigns.signals import user_merged

        user_merged.connect(casting.follow_user)
