"""An action that is sent again, because its reply was lost, is told how it ended the first time."""

from collections.abc import Callable
from contextlib import suppress

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_GET

from rpgtools.campaigns.access import public
from rpgtools.campaigns.acts import personal_key
from rpgtools.campaigns.models import Action, Holding
from rpgtools.refusal import AlreadyDone, Refusal
from rpgtools.web import errors, pages

NOT_ACCEPTED = "That did arrive, but not all of it was accepted. Try it once more to see why."


class RepeatMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        led_to = response.get("HX-Redirect") or response.get("Location", "")
        invalid = response.status_code == pages.INVALID
        if (led_to or invalid) and hasattr(request, "action"):
            with suppress(DatabaseError):  # the action stands, and its reply must say so
                _first_try(request).update(led_to=led_to, invalid=invalid)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (isinstance(error, AlreadyDone) and hasattr(request, "action")):
            return None
        first = _first_try(request).first()
        delattr(request, "action")
        if first and first.invalid:
            return errors.refused(request, Refusal(NOT_ACCEPTED))
        if first and first.led_to:
            return pages.go(request, first.led_to)
        return pages.done(request, event="repeated")


@public
@require_GET
def arrived(request: HttpRequest, key: str) -> HttpResponse:
    """Whether the asker's action was done, for a page that lost the reply (arrivals.js)."""
    held = Holding.objects.filter(user=request.user.pk or 0, seat__active=True)
    at_a_table = Q(campaign__in=held.values("seat__campaign"), key=key)
    alone = Q(campaign=None, key=personal_key(request, key))
    action = Action.objects.filter(at_a_table | alone, invalid=False).first()
    return JsonResponse({"done": action is not None, "led_to": action.led_to if action else ""})


def _first_try(request: HttpRequest) -> QuerySet[Action]:
    campaign_id, key = request.action  # type: ignore[attr-defined]
    return Action.objects.filter(campaign=campaign_id, key=key)
