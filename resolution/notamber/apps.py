from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.notamber"
    label = "notamber_play"
    system = "notamber"

    def ready(self) -> None:
        from characters import reviews
        from resolution import systems
        from resolution.demo import campaigns
        from resolution.notamber import demo, log_notes, review  # noqa: F401
        from resolution.notamber.system import NotAmberPlay

        systems.register(NotAmberPlay())
        reviews.register(self.system, review.review)
        campaigns.register(self.system, demo.play)
