from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from rpgtools.campaigns.access import public


@public
@cache_control(max_age=7 * 24 * 3600, public=True)
def favicon(request: HttpRequest) -> HttpResponse:
    """For browsers and link previews that ask here without reading a page's own icon."""
    icon = settings.ASSETS / "static/icons/favicon.ico"
    return HttpResponse(icon.read_bytes(), "image/x-icon")
