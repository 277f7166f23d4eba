"""Helpers that views share. static/js/forms.js is their counterpart in the browser."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

INVALID = 422  # a form that comes back with its errors


@dataclass(frozen=True)
class Widget:
    """A piece of a page that a system supplies; `{% widget %}` draws it."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)


class HtmxRequest(HttpRequest):
    """For annotations only: a request that has been through django-htmx's middleware."""

    htmx: HtmxDetails


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to: nothing, unless it was sent."""
    return request.POST if request.method == "POST" else None


def status_of(form: BaseForm) -> int:
    return INVALID if form.errors else 200


def pressed(request: HttpRequest) -> tuple[str, str]:
    """The verb and argument of the pressed `<button name="do" value="verb:argument">`.

    Both are empty for a preview or an autosave, where no button is pressed.
    """
    verb, _, argument = request.POST.get("do", "").partition(":")
    return verb, argument


def json_object(text: str) -> dict[str, Any] | None:
    """What the page's scripts have put in a field, unless that is no JSON object."""
    try:
        found = json.loads(text)
        json.dumps(found, ensure_ascii=False).encode()  # refuses an escaped lone surrogate
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def is_showing(request: HtmxRequest, address: str) -> bool:
    """Whether the request comes from the page that has this path and query."""
    return (request.htmx.current_url_abs_path or "").partition("#")[0] == address


def go(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if cast(HtmxRequest, request).htmx else redirect(url)


def done(request: HttpRequest, *, event: str = "done", said: str = "") -> HttpResponse:
    """The action worked, and the page should refresh its panels and close its dialog.

    `said` shows for a moment, for an action whose effect may be out of sight.
    """
    if cast(HtmxRequest, request).htmx:
        return trigger_client_event(HttpResponse(status=204), event, {"said": said} if said else {})
    back = request.headers.get("Referer", "")
    return redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")
