from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "rpgtools"

    def ready(self) -> None:
        from rpgtools.ops import scratch
        from rpgtools.ops.backups import daily
        from rpgtools.server import chores

        chores.register(scratch.sweep_data_folder)
        chores.register(daily.back_up_if_due)
