from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from resolution.dice.fudge import FUDGE, face_names, has_signs

register = template.Library()

MARKS = {"h": " hit", "s": " special"}
SIGNS = {1: "−", 3: "+"}  # on a Fudge die
TYPED = ' <span class="badge plain"><span class="visually-hidden">Real dice, </span>typed in</span>'


@register.simple_tag
def dice(throw: Mapping[str, Any], privacy: str = "") -> SafeString:
    """A stored throw, drawn. Hits are solid, special faces double-edged, and typed dice round."""
    faces, marks = [int(face) for face in throw["faces"]], throw.get("marks", "")
    fudge = has_signs(throw)
    drawn = []
    for index, face in enumerate(faces):
        look = MARKS.get(marks[index : index + 1], "") + " added" * (index == throw["count"])
        if fudge:
            look += f" {FUDGE.get(face, '')}"
        drawn.append(
            f'<i class="die{look}" data-face="{SIGNS.get(face, "") if fudge else face}"></i>'
        )
    typed = not throw.get("seed")
    return format_html(
        '<span class="dice{}{}" role="img" aria-label="Dice{}: {}">{}</span>{}',
        " typed" if typed else "",
        " private" if privacy else "",
        f" ({privacy})" if privacy else "",
        ", ".join(face_names(throw)),
        mark_safe("".join(drawn)),
        mark_safe(TYPED if typed else ""),
    )
