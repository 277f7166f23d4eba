from django.apps import AppConfig


class Config(AppConfig):
    name = "characters.pickfive"
    label = "pickfive_sheets"
    system = "pickfive"
