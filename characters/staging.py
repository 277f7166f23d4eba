"""Who is in a scene. The table's is a mark on each character; a side scene has its own cast."""

from collections.abc import Iterable

from characters.models import Appearance, Character
from rpgtools.campaigns.models import Campaign, Seat


def place(characters: Iterable[Character], seat: Seat) -> None:
    """Make `in_scene` on these loaded rows speak of the seat's scene. Never save that."""
    if (scene := seat.side_scene) is None:
        return
    rows = Appearance.objects.filter(scene=scene.pk).values_list("character", flat=True)
    cast, members = set() if scene.left else set(rows), {member.pk for member in scene.members}
    for character in characters:
        character.in_scene = character.pk in cast or character.seat_id in members


def set_in_scene(seat: Seat, character: Character, in_scene: bool) -> None:
    if (scene := seat.side_scene) is None:
        character.update(in_scene=in_scene)
    elif in_scene:
        character.appearances.get_or_create(scene_id=scene.pk)
    else:
        character.appearances.filter(scene=scene.pk).delete()


def recast(campaign: Campaign, npcs: Iterable[Character]) -> None:
    """These become the only NPCs in the table's scene. The caller makes every page stale."""
    rows, cast = campaign.characters.filter(is_npc=True), [npc.pk for npc in npcs]
    rows.filter(in_scene=True).exclude(pk__in=cast).update(in_scene=False, awaits_contest=False)
    rows.filter(in_scene=False, pk__in=cast).update(in_scene=True, awaits_contest=False)
