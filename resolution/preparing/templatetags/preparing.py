from collections import Counter
from typing import Any

from django import template

from characters.models import Character
from resolution.preparing import plans
from resolution.preparing.models import Role
from rpgtools.campaigns.models import Seat

register = template.Library()

OFFERED = 10  # scenes in a dialog at the table. The rest are on their own page


@register.simple_tag
def coming_scenes(gm: Seat, **lookups: Any) -> list[plans.Plan]:
    coming = plans.scenes_of(gm).filter(runs=None, **lookups).defer("notes")
    return plans.plans_of(gm, list(coming[:OFFERED]))


@register.simple_tag
def scenes_to_cast(gm: Seat, npcs: list[Character]) -> list[dict[str, Any]]:
    """Those yet to be played, and how many of these NPCs each one has."""
    cast = Counter(Role.objects.filter(character__in=npcs).values_list("prepared", flat=True))
    coming = plans.scenes_of(gm).filter(runs=None).values("pk", "uid", "title")
    return [{**scene, "has": cast[scene["pk"]]} for scene in coming]
