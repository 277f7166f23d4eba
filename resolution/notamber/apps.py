from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.notamber"
    label = "notamber_play"
    system = "notamber"

    def ready(self) -> None:
        from resolution import systems
        from resolution.notamber.system import NotAmberPlay

        systems.register(NotAmberPlay())
