"""The least that a signed-in view can do, behind the product's own server and middleware."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from rpgtools import urls
from rpgtools.campaigns.models import Action, new_uid

LINE = engines["django"].from_string("<p>Hello, {{ name }}.</p>")


def floor(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        raise PermissionDenied
    if request.method == "POST":
        Action.objects.create(key=new_uid())
        return HttpResponse()
    return HttpResponse(LINE.render({"name": request.user.name}))


# First, so that the floor spends no time on the product's addresses.
urlpatterns = [path("floor/", floor), *urls.urlpatterns]
