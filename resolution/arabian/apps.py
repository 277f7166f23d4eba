from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.arabian"
    label = "arabian_play"
    system = "arabian"

    def ready(self) -> None:
        from characters import reviews
        from characters.arabian.in_play import setting_by_hand
        from resolution import systems
        from resolution.arabian import condition_events, demo, log_notes, system  # noqa: F401
        from resolution.arabian.review import review
        from resolution.demo import campaigns
        from rpgtools.campaigns import signals

        systems.register(system.ArabianPlay())
        reviews.register(self.system, review)
        campaigns.register(self.system, demo.play)
        setting_by_hand.connect(condition_events.on_set_by_hand)
        signals.scene_started.connect(system.on_scene_over)
        signals.session_ended.connect(system.on_scene_over)
        signals.closing_side_scene.connect(system.on_closing_side_scene)
        signals.leaving_side_scene.connect(system.on_leaving_side_scene)
