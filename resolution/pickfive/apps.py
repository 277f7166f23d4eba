from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.pickfive"
    label = "pickfive_play"
    system = "pickfive"

    def ready(self) -> None:
        from characters import reviews
        from resolution import systems
        from resolution.demo import campaigns
        from resolution.pickfive import demo, review
        from resolution.pickfive.system import PickFivePlay

        systems.register(PickFivePlay())
        reviews.register(self.system, review.review)
        campaigns.register(self.system, demo.play)
