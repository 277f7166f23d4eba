from django.apps import AppConfig


class Config(AppConfig):
    name = "characters.arabian"
    label = "arabian_sheets"
    system = "arabian"
