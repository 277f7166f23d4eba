"""The public odds page."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from resolution.arabian.rules import odds
from resolution.arabian.rules.dice import Hand, limit
from rpgtools.campaigns import games
from rpgtools.campaigns.access import public
from rpgtools.chances import percentage
from rpgtools.web.forms import OneOf, Stepper
from rpgtools.web.pages import status_of

SMALLEST_POOL, LARGEST_POOL, LARGEST_TARGET = -50, 100, 60
EXAMPLE = {"pool": "4", "target": "2"}
WORTH_DRAWING = 0.0005  # anything less is under 0.1%
WIDTH, FLOOR, TALLEST = 400, 150, 128  # of the chart, in its own units


class OddsForm(forms.Form):
    pool = Stepper("Pool", SMALLEST_POOL, LARGEST_POOL, required=True)
    target = Stepper("Successes needed", 0, LARGEST_TARGET)
    against = Stepper("Opposing pool", SMALLEST_POOL, LARGEST_POOL)
    exploding = OneOf("Sixes", [("on", "Add a die"), ("off", "Add nothing")])


@dataclass(frozen=True)
class Bar:
    successes: int
    exactly: str
    at_least: str
    enough: bool
    x: float
    width: float
    height: float

    @property
    def y(self) -> float:
        return round(FLOOR - self.height, 1)

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 1)


@public
def calculator(request: HttpRequest) -> HttpResponse:
    asked = {name: request.GET[name] for name in OddsForm.base_fields if name in request.GET}
    form = OddsForm({"exploding": "on", **(asked or EXAMPLE)})
    context: dict[str, Any] = {"game": games.get("arabian"), "form": form}
    if form.is_valid():
        context |= _answer(**form.cleaned_data)
    return render(request, "resolution/arabian/odds.html", context, status=status_of(form))


def _answer(pool: int, target: int | None, against: int | None, exploding: str) -> dict[str, Any]:
    hand, explodes = limit(pool), exploding != "off"
    answer: dict[str, Any] = {"hand": hand, "target": target, "bars": _bars(hand, target, explodes)}
    if target is not None:
        answer["chance"] = percentage(odds.chance(hand, target, exploding=explodes))
    if against is not None:
        result = odds.opposed(hand, limit(against), exploding=explodes)
        answer["other"] = limit(against)
        answer["opposed"] = {name: percentage(p) for name, p in vars(result).items()}
    return answer


def _bars(hand: Hand, target: int | None, exploding: bool) -> list[Bar]:
    chances = odds.distribution(hand, exploding=exploding)
    shown = [(successes, p) for successes, p in enumerate(chances) if p >= WORTH_DRAWING]
    step = WIDTH / len(shown)
    return [
        Bar(
            successes,
            exactly=percentage(p),
            at_least=percentage(odds.chance(hand, successes, exploding=exploding)),
            enough=successes >= (target or 0),
            x=round(step * (place + 0.1), 1),
            width=round(step * 0.8, 1),
            height=round(max(TALLEST * p / max(chances), 1), 1),
        )
        for place, (successes, p) in enumerate(shown)
    ]
