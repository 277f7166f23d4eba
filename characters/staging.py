"""Who is in a scene. The table's is a mark on each character; a side scene has its own cast."""

from collections.abc import Iterable, Sequence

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
    set_all_in_scene(seat, [character], in_scene)


def set_all_in_scene(seat: Seat, characters: Sequence[Character], in_scene: bool) -> None:
    if (scene := seat.side_scene) is None:
        update_all(characters, in_scene=in_scene)
    elif in_scene:
        rows = (Appearance(scene_id=scene.pk, character=each) for each in characters)
        Appearance.objects.bulk_create(rows, ignore_conflicts=True)
    else:
        Appearance.objects.filter(scene=scene.pk, character__in=characters).delete()


def update_all(characters: Sequence[Character], **values: bool) -> None:
    """As `Character.update`, but it leaves their numbers alone."""
    Character.objects.filter(pk__in=[each.pk for each in characters]).update(**values)
    for character in characters:
        vars(character).update(values)


def recast(campaign: Campaign, npcs: Iterable[Character]) -> None:
    """These become the only NPCs in the table's scene. The caller makes every page stale."""
    rows, cast = campaign.characters.filter(is_npc=True), [npc.pk for npc in npcs]
    rows.filter(in_scene=True).exclude(pk__in=cast).update(in_scene=False, awaits_contest=False)
    rows.filter(in_scene=False, pk__in=cast).update(in_scene=True, awaits_contest=False)
