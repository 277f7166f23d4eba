from django.apps import AppConfig


class Config(AppConfig):
    name = "characters.notamber"
    label = "notamber_sheets"
    system = "notamber"
