from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "rpgtools.live"

    def ready(self) -> None:
        from rpgtools.campaigns.signals import committed
        from rpgtools.live.hub import hub

        committed.connect(hub.on_commit)
