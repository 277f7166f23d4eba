from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "rpgtools.campaigns"

    def ready(self) -> None:
        from rpgtools.campaigns import scenes, seating  # noqa: F401  (they register their kinds)
