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
        from resolution.notamber.twists import leave_to_gm
        from rpgtools.campaigns import signals

        systems.register(NotAmberPlay())
        reviews.register(self.system, review.review)
        campaigns.register(self.system, demo.play)
        signals.closing_side_scene.connect(leave_to_gm)
        signals.leaving_side_scene.connect(leave_to_gm)
