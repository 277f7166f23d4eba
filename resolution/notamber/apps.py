from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.notamber"
    label = "notamber_play"
    system = "notamber"
