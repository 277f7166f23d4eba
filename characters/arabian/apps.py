from django.apps import AppConfig


class Config(AppConfig):
    name = "characters.arabian"
    label = "arabian_sheets"
    system = "arabian"

    def ready(self) -> None:
        from characters import systems
        from characters.arabian import in_play  # noqa: F401  (it registers its kinds)
        from characters.arabian.system import ArabianSheets

        systems.register(ArabianSheets())
