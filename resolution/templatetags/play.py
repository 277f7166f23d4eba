"""What play adds to a character's dialog."""

from typing import Any

from django import template
from django.template.context import Context

from characters import moves
from characters.models import Character
from resolution import systems

register = template.Library()


@register.inclusion_tag("resolution/moves.html#dialog", takes_context=True)
def play_tools(context: Context) -> dict[str, Any]:
    """The dialog is only ever drawn for someone who controls the character."""
    request, seen = context["request"], context["character"]
    character, play = Character.objects.get(uid=seen.uid), systems.get(seen.system)
    seat, rules = getattr(request, "seat", None), play.moves
    saved = moves.of(character) if rules else []
    return {
        "request": request,
        "character": seen,
        "tools": seat and play.character_tools(seat, character),
        "offers": [(rules.offer(character, each), bool(each.name)) for each in saved if rules],
    }
