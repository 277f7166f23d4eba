"""Each part of the notebook is a page of its own, or opens in the dialog over any other."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import retarget

from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import HtmxRequest

DIALOG = "dialog-body"
PANELS = ("open-page", "notebook")  # in the dialog, and refetched in place


def notebook_of(seat: Seat) -> str:
    return reverse("notebook", args=[seat.campaign.uid])


def in_dialog(request: HtmxRequest, seat: Seat) -> bool:
    showing = request.htmx.current_url_abs_path or notebook_of(seat)
    return request.htmx.target in (DIALOG, *PANELS) or not showing.startswith(notebook_of(seat))


def draw(request: HtmxRequest, seat: Seat, name: str, context: dict[str, Any]) -> HttpResponse:
    """In the dialog, a form's answer takes the place of whatever the form was in."""
    over = in_dialog(request, seat)
    template = f"resolution/notebook/{name}.html" + "#body" * over
    response = render(request, template, {**context, "in_dialog": over})
    return retarget(response, f"#{DIALOG}") if over and request.method == "POST" else response
