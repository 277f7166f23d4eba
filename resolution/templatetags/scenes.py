from typing import Any

from django import template
from django.template.context import Context

from rpgtools.campaigns import visible_scenes
from rpgtools.campaigns.models import Seat
from rpgtools.text import listed

register = template.Library()

TABS = 8  # more are reached through the list


@register.inclusion_tag("resolution/scenes/tabs.html", takes_context=True)
def scene_tabs(context: Context) -> dict[str, Any]:
    request = context["request"]
    scenes, earlier = visible_scenes.tabs(request.seat)
    here = request.seat.side_scene
    tabs = [scene for scene in scenes if scene == here or scene in scenes[-TABS:]]
    return {"request": request, "tabs": tabs, "more": earlier + len(scenes) - len(tabs)}


@register.inclusion_tag("resolution/scenes/notice.html", takes_context=True)
def scene_notice(context: Context) -> dict[str, Any]:
    """Which side scene the Act tab acts in."""
    return {"request": context["request"]}


@register.filter
def who_knows(seat: Seat) -> str:
    scene = seat.side_scene
    assert scene
    if scene.shared:
        return "This scene is over, and the GM has shared it with the whole table."
    if scene.left:
        return "You are no longer in this scene. You keep what you have read."
    if scene.closed:
        return "This scene is over, and stays secret from those who were not in it."
    others = [member.name for member in scene.members if member != seat]
    people = listed([*others, "the GM"] if seat.is_gm else ["you", *others, "the GM"])
    # Not "know of it": someone may have left, which a newcomer is not to learn either.
    return f"Only {people} {'is' if people == 'the GM' else 'are'} in this secret scene."
