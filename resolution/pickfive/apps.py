from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.pickfive"
    label = "pickfive_play"
    system = "pickfive"

    def ready(self) -> None:
        from resolution import systems
        from resolution.demo import campaigns
        from resolution.pickfive import demo
        from resolution.pickfive.system import PickFivePlay

        systems.register(PickFivePlay())
        campaigns.register(self.system, demo.play)
