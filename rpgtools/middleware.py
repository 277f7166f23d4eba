from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from rpgtools import errors, pages
from rpgtools.refusal import AlreadyDone, Refusal


class PageMiddleware:
    """Keeps pages out of caches, since they hold secrets, and answers for refused actions."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return errors.bad_request(request)  # PostgreSQL cannot even look such text up
        response = self.get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return errors.explain(request, error.status, "That can't be done", str(error))
        if isinstance(error, AlreadyDone):
            return pages.done(request, event="repeated")
        return None
