from django.apps import AppConfig


class Config(AppConfig):
    name = "characters.pickfive"
    label = "pickfive_sheets"
    system = "pickfive"

    def ready(self) -> None:
        from characters import systems
        from characters.pickfive.system import PickFiveSheets

        systems.register(PickFiveSheets())
