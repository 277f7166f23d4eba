"""Tags for the builder's steps."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.forms import BoundField

from characters import systems
from characters.guides import Guide

register = template.Library()


@register.filter
def guide(system: str) -> Guide:
    return systems.get(system).guide


@register.inclusion_tag("characters/examples.html")
def examples(texts: Sequence[str], into: BoundField | Iterable[BoundField]) -> dict[str, Any]:
    """Buttons that each put an example into this field, or into one of these."""
    fields = [into] if isinstance(into, BoundField) else list(into)
    return {"texts": texts if fields else (), "ids": " ".join(each.auto_id for each in fields)}
