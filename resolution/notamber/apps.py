from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.notamber"
    label = "notamber_play"
    system = "notamber"

    def ready(self) -> None:
        from resolution import systems
        from resolution.demo import campaigns
        from resolution.notamber import demo, log_notes  # noqa: F401
        from resolution.notamber.system import NotAmberPlay

        systems.register(NotAmberPlay())
        campaigns.register(self.system, demo.play)
