from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from rpgtools.campaigns.access import public
from rpgtools.campaigns.models import Campaign


@public
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", "text/plain", status=503)
    return HttpResponse("ok", "text/plain")
