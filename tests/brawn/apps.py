from django.apps import AppConfig


class Config(AppConfig):
    name = "tests.brawn"
    system = "brawn"

    def ready(self):
        from characters import systems as sheet_systems
        from resolution import systems as play_systems
        from resolution.demo import campaigns
        from tests.brawn import play, sheets

        sheet_systems.register(sheets.BrawnSheets())
        play_systems.register(play.BrawnPlay())
        campaigns.register(self.system, play.demo)
