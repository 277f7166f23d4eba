from django.apps import AppConfig


class Config(AppConfig):
    name = "characters.notamber"
    label = "notamber_sheets"
    system = "notamber"

    def ready(self) -> None:
        from characters import systems
        from characters.notamber.system import NotAmberSheets

        systems.register(NotAmberSheets())
