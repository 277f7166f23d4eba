from django.apps import AppConfig

from rpgtools.web import additions


class DiscordConfig(AppConfig):
    name = "resolution.discord"

    def ready(self) -> None:
        from resolution.discord import couriers, queueing, webhooks
        from rpgtools.campaigns import signals
        from rpgtools.ops import backups
        from rpgtools.server import chores

        signals.to_relay.connect(queueing.on_logged)
        signals.seat_changed.connect(webhooks.on_seat_changed)
        backups.restored.connect(webhooks.on_restored)
        chores.register_service(couriers.dispatcher)

        additions.add("settings_sections", "resolution/discord/settings.html")
        additions.add("seat_links", "resolution/discord/seat_link.html")
