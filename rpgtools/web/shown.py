"""A button does what it said: it sends what it showed, and the view compares that with the present.

A template marks the button with `{% shows facts %}`. Its view works out the same facts inside the
action, with the same function, and calls `check`. Facts are words under a label, such as
{"Price": 4}. They go into the page, so they must hold nothing that the seat may not see.
"""

import json
from collections.abc import Mapping

from django.http import HttpRequest

from rpgtools import limits
from rpgtools.refusal import Refusal
from rpgtools.text import shorten
from rpgtools.web.pages import json_object

Facts = Mapping[str, object]


class Changed(Refusal):
    """The action would not be the one that the page showed."""


def written(facts: Facts) -> str:
    return json.dumps(_in_words(facts), ensure_ascii=False, separators=(",", ":"))


def check(request: HttpRequest, facts: Facts) -> None:
    """Refuse, naming one difference, unless these were shown. A script is shown nothing."""
    if "shown" not in request.POST:
        return
    then, now = _in_words(json_object(request.POST["shown"]) or {}), _in_words(facts)
    for label in now | then:
        is_now, was = now.get(label, "none"), then.get(label, "none")
        if then.get(label) != now.get(label):
            message = f"Nothing was done: “{label}” is now {is_now}, not {was}."
            raise Changed(shorten(message, limits.MESSAGE))


def showed(request: HttpRequest, facts: Facts) -> bool:
    """For a button that may have shown one of several things."""
    return _in_words(json_object(request.POST.get("shown", "")) or {}) == _in_words(facts)


def _in_words(facts: Facts) -> dict[str, str]:
    return {label: str(fact).rstrip(".") for label, fact in facts.items() if fact not in (None, "")}
