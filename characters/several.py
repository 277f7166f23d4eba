"""What the GM does to several NPCs at once. Each function returns those that it changed."""

from collections.abc import Iterable, Sequence

from characters import disclosure, services, sizes, staging
from characters.editing import changing_all, knows_any
from characters.models import Character
from characters.visibility import load_acquaintances
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import everyone
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Gone, Refusal
from rpgtools.text import by_name


def npcs_of(gm: Seat, **lookups: object) -> list[Character]:
    """By name, without their sheets or notes."""
    rows = Character.objects.filter(campaign=gm.campaign_id, is_npc=True, **lookups)
    npcs = list(rows.defer("notes", "gm_notes"))
    load_acquaintances(npcs)
    return sorted(npcs, key=lambda npc: by_name(str(npc)))


def chosen(gm: Seat, uids: Iterable[str]) -> list[Character]:
    wanted = set(uids)
    if not wanted:
        raise Refusal("Choose at least one NPC first.")
    sizes.check_chosen(len(wanted))
    if len(npcs := npcs_of(gm, uid__in=wanted)) < len(wanted):
        raise Gone("One of those NPCs has been deleted, so nothing was done.")
    return npcs


def set_in_scene(act: Act, npcs: Sequence[Character], in_scene: bool) -> list[Character]:
    """The act's scene. Whoever is retired stays out of it."""
    staging.place(npcs, act.seat)
    moved = [npc for npc in npcs if npc.in_scene != in_scene and not npc.retired]
    if moved:
        staging.set_all_in_scene(act.seat, moved, in_scene)
        act.stale(knows_any(moved))
    return moved


def unknown(gm: Seat, npcs: Iterable[Character]) -> list[Character]:
    """Those whom some player in the GM's scene has yet to meet."""
    return [npc for npc in npcs if not (npc.retired or npc.known_as(everyone(gm)).seen)]


def reveal(act: Act, npcs: Sequence[Character]) -> list[Character]:
    # In the order of their true names, the log would hint at who is behind a false one.
    met = sorted(unknown(act.seat, npcs), key=lambda npc: by_name(npc.alias or npc.name))
    with changing_all(act, met):
        disclosure.reveal_all(act, met)
    return met


def retire(act: Act, npcs: Sequence[Character], *, retired: bool) -> list[Character]:
    changed = [npc for npc in npcs if npc.retired != retired]
    with changing_all(act, changed):
        in_order = sorted(changed, key=lambda npc: by_name(npc.alias or npc.name))
        services.retire_all(act, in_order, retired=retired)
    return changed


def revealed_as(npc: Character) -> str:
    """For the GM, who must know which name players will read."""
    return f"{npc} (as {npc.false_name})" if npc.alias else str(npc)
