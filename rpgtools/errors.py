"""What people see when a request fails."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from rpgtools.pages import is_htmx


def explain(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    """An htmx request gets the bare sentence, which the page shows beside the untouched form."""
    if is_htmx(request):
        return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request: the database may be the very thing that failed.
    page = render_to_string("error.html", {"status": status, "title": title, "text": text})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return explain(request, 400, "That request made no sense", "Go back and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, "Not from this seat", str(exception) or "Only the GM can do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = (
        "There is nothing here, or nothing that your seat can see. If you belong at this table, "
        "sign in or ask the GM for your seat link."
    )
    return explain(request, 404, "Nothing here", text)


def server_error(request: HttpRequest) -> HttpResponse:
    text = "The server failed, and nothing was saved. Try again in a moment."
    return explain(request, 500, "Something broke", text)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "This page's safety cookie is missing or out of date. Allow cookies, then reload."
    return explain(request, 403, "That form has expired", text)
