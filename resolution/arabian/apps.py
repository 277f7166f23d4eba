from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.arabian"
    label = "arabian_play"
    system = "arabian"

    def ready(self) -> None:
        from resolution import systems
        from resolution.arabian import play
        from rpgtools.campaigns import signals

        systems.register(play.ArabianPlay())
        signals.scene_started.connect(play.on_scene_started)
