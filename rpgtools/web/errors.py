"""What people see when a request fails."""

import sys
from typing import Any

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails

from rpgtools import limits
from rpgtools.refusal import Gone, Refusal
from rpgtools.web.throttles import Throttled

# Fields that nobody typed.
MACHINERY = {"csrfmiddlewaretoken", "key", "base", "tried", "shown", "confirmed", "do", "next"}


def explain(request: HttpRequest, status: int, title: str, text: str, **more: Any) -> HttpResponse:
    """An htmx request gets the bare sentence, which the page shows beside the untouched form."""
    if HtmxDetails(request):  # not request.htmx: the failure may have come before its middleware
        return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request: the database may be the very thing that failed.
    context = {"status": status, "title": title, "text": text, **more}
    return HttpResponse(render_to_string("error.html", context), status=status)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if not isinstance(refusal, Throttled):
        title = "Nothing here" if isinstance(refusal, Gone) else "That can’t be done"
        more = {"typed": _sent(request).get("typed"), "back": _table_of(request)}
        return explain(request, refusal.status, title, str(refusal), **more)
    response = explain(request, refusal.status, "Not so fast", str(refusal), **_sent(request))
    response["Retry-After"] = refusal.wait
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        text = (
            "This site does not answer to that address. Whoever runs it can start it again with "
            "--lan, or set RPGTOOLS_PUBLIC_URL to the address that people use."
        )
        return explain(request, 400, "Wrong address", text)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return explain(request, 413, "That is too much", "The form was too large to accept.")
    if isinstance(exception, TooManyFilesSent):
        text = f"Send {limits.FILES_AT_ONCE} files at most, or put them in a zip."
        return explain(request, 413, "That is too many files", text)
    if isinstance(exception, SessionInterrupted):  # how Django reports a session it cannot save
        return _unsaved(request, 503, "Your sign-in could not be saved.")
    return explain(request, 400, "That request made no sense", "Go back and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = str(exception) or "Only the GM can do that."
    return explain(request, 403, "Not from this seat", text, back=_table_of(request))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = (
        "There is nothing here, or nothing that your seat can see. If you belong at this table, "
        "sign in, open your seat link, or ask the GM for it."
    )
    return explain(request, 404, "Nothing here", text, sign_in=True)


def not_a_page(request: HttpRequest, allowed: str) -> HttpResponse:
    """For the address of a form, which a browser may reopen from its history."""
    text = "This address is where a form is sent, so there is nothing to see. Nothing was changed."
    response = explain(request, 405, "That is not a page", text, back=_table_of(request))
    response["Allow"] = allowed
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OperationalError | OSError) and _is_full_disk(error):
        return _unsaved(request, 503, "The server cannot write to its disk, which may be full.")
    if isinstance(error, OperationalError | InterfaceError):
        return _unsaved(request, 503, "The server cannot reach its database.")
    return _unsaved(request, 500, "The server failed.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "This page’s safety cookie is missing or out of date. Allow cookies, then reload."
    return explain(request, 403, "That form has expired", text)


def _table_of(request: HttpRequest) -> str:
    seat = getattr(request, "seat", None)
    return str(seat.campaign.get_absolute_url()) if seat else ""


def _is_full_disk(error: Exception) -> bool:
    return any(words in str(error).lower() for words in ("disk", "no space left"))


def _unsaved(request: HttpRequest, status: int, cause: str) -> HttpResponse:
    sent = _sent(request)
    kept = "What you typed is still here; try" if sent.get("typed") else "Try"
    text = f"{cause} {kept} again in a moment."
    return explain(request, status, "Something broke", text, **sent)


def _sent(request: HttpRequest) -> dict[str, Any]:
    """A failed form, to show and to send again. It keeps its key, so it has one effect."""
    if request.method != "POST":
        return {}
    try:
        sent = [(name, value) for name, values in request.POST.lists() for value in values]
        has_files = bool(request.FILES)
    except (SuspiciousOperation, BadRequest, MultiPartParserError, OSError):
        return {}
    shown = [(name, value) for name, value in sent if not _is_secret(name)]
    return {
        "typed": [value for name, value in shown if value.strip() and name not in MACHINERY],
        # Resend it only with the CSRF token that it came with: a new one could validate a forgery.
        "again": shown if shown == sent and not has_files else [],
    }


def _is_secret(name: str) -> bool:
    return any(word in name for word in ("password", "passphrase", "webhook"))
