from django.apps import AppConfig


class Config(AppConfig):
    name = "resolution.arabian"
    label = "arabian_play"
    system = "arabian"
