from collections.abc import Callable
from typing import Any

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from rpgtools.refusal import Refusal
from rpgtools.web import downloads, errors, throttles


class CompressingMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if response.get("Content-Type") in downloads.COMPRESSED:
            return response
        return super().process_response(request, response)


class PageMiddleware:
    """Throttles writes, answers for refused actions, and keeps pages out of caches."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return errors.bad_request(request)  # PostgreSQL cannot even look such text up
        response = self.get_response(request)
        if response.status_code == 405 and request.method == "GET":  # Django's has no body
            response = errors.not_a_page(request, response["Allow"])
        response.headers.setdefault("Cache-Control", "no-store")
        response["X-Rpgtools"] = "1"  # by which static/js/forms.js knows that we answered
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method == "POST":
            try:
                throttles.WRITES.spend(throttles.person_of(request))
            except throttles.Throttled as refusal:
                return errors.refused(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return errors.refused(request, error)
        if isinstance(error, DataError) and "NUL" in str(error):  # an id that no page would send
            return errors.bad_request(request)
        return None
