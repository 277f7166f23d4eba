from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.pickfive"
    label = "pickfive_play"
    system = "pickfive"
