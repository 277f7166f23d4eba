from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from resolution.dice.fudge import FUDGE, face_names, is_fudge

register = template.Library()

MARKS = {"h": " hit", "s": " special"}


@register.simple_tag
def dice(throw: Mapping[str, Any]) -> SafeString:
    """A stored throw, drawn. Hits are solid and special faces are double-edged."""
    faces, marks = [int(face) for face in throw["faces"]], throw.get("marks", "")
    fudge = is_fudge(throw["sides"])
    drawn = []
    for index, face in enumerate(faces):
        if index == throw["count"]:
            drawn.append(f'<span class="adds">{int(throw["sides"])} adds</span>')
        look = f"fudge {FUDGE.get(face, '')}" if fudge else f"f{face}"
        drawn.append(f'<i class="die {look}{MARKS.get(marks[index : index + 1], "")}"></i>')
    typed = not throw.get("seed")
    return format_html(
        '<div class="dice{}"><span role="img" aria-label="Dice: {}">{}</span>{}</div>',
        " typed" if typed else "",
        ", ".join(face_names(throw)),
        mark_safe("".join(drawn)),
        mark_safe('<span class="badge plain">Real dice, typed in</span>' if typed else ""),
    )
