"""A page without a working stream gets its news in the reply to each action of its own."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django_htmx.http import reswap

from rpgtools.campaigns.access import View
from rpgtools.live.views import news

POSITION = "X-Position"  # the header in which static/js/stream.js asks for it


def middleware(get_response: View) -> View:
    def adding_news(request: HttpRequest) -> HttpResponseBase:
        response, seat = get_response(request), getattr(request, "seat", None)
        if seat and POSITION in request.headers and _stays_on_the_page(response):
            assert isinstance(response, HttpResponse)
            if response.status_code == 204:
                response.status_code = 200
                reswap(response, "none")
            # As a comment, it is no part of what the page swaps in.
            response.write(f"<!--news {quote(news(seat, QueryDict(request.headers[POSITION])))}-->")
        return response

    return adding_news


def _stays_on_the_page(response: HttpResponseBase) -> bool:
    is_html = response.get("Content-Type", "").startswith("text/html")
    return response.status_code in (200, 204) and is_html and "HX-Redirect" not in response
