"""Pages left open from release 0.1.0, which sent many actions to one address."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from rpgtools.refusal import Refusal
from rpgtools.web.pages import pressed


def forward(
    request: HttpRequest, views: Mapping[str, Callable[..., HttpResponseBase]]
) -> HttpResponseBase:
    """Call the view that now serves the button that was pressed. It checks access for itself."""
    view = views.get(pressed(request)[0])
    if view is None or request.resolver_match is None:
        raise Refusal("This page is out of date. Reload it, and try again.")
    return view(request, **request.resolver_match.kwargs)
