from importlib import import_module

from django.apps import apps
from django.urls import URLPattern, URLResolver, include, path

from rpgtools.campaigns import games, missing
from rpgtools.web import errors, favicon, health


def _system_urls(key: str) -> URLResolver:
    """A system's addresses, from all of its apps, under its key as the namespace."""
    owned = [app for app in apps.get_app_configs() if getattr(app, "system", None) == key]
    patterns = [url for app in owned for url in import_module(f"{app.name}.urls").urlpatterns]
    return path("", include((patterns, key)))


urlpatterns: list[URLPattern | URLResolver] = [
    path("healthz", health.healthz, name="healthz"),
    path("favicon.ico", favicon.favicon, name="favicon"),
    path("account/", include("rpgtools.accounts.urls")),
    path("", include("rpgtools.campaigns.urls")),
    path("", include("rpgtools.live.urls")),
    path("", include("characters.urls")),
    path("", include("resolution.urls")),
    *(_system_urls(game.key) for game in games.all_games()),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = missing.not_found
handler500 = errors.server_error
