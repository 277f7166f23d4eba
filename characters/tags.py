"""The GMs' tags on NPCs. A tag has one spelling in a campaign, whatever case it is typed in."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from characters.models import Character, Tag
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.text import by_name, fold


def by_npc(seat: Seat) -> dict[str, list[str]]:
    """By each NPC's id, in order. A player gets none."""
    found = defaultdict(list)
    if seat.is_gm:
        rows = Tag.objects.filter(character__campaign=seat.campaign_id)
        for uid, text in rows.values_list("character__uid", "text"):
            found[uid].append(text)
    return {uid: sorted(texts, key=by_name) for uid, texts in found.items()}


def of(npc: Character) -> list[str]:
    return sorted(npc.tags.values_list("text", flat=True), key=by_name)


def add(act: Act, npcs: Sequence[Character], texts: Iterable[str]) -> None:
    typed = list(texts)
    add_each(act, [(npc, typed) for npc in npcs])


def add_each(act: Act, given: Sequence[tuple[Character, Sequence[str]]]) -> None:
    if not any(typed for _, typed in given):
        return
    now = by_npc(act.seat)
    spellings = {fold(text): text for own in now.values() for text in own}
    new = []
    for npc, typed in given:
        wanted = dict.fromkeys(spellings.setdefault(fold(text), text) for text in typed)
        own = now.get(npc.uid, [])
        if len({*own, *wanted}) > limits.NPC_TAGS:
            raise Refusal(f"{npc} would have more than {limits.NPC_TAGS} tags. Remove one first.")
        new += [Tag(character=npc, text=text) for text in wanted if text not in own]
    Tag.objects.bulk_create(new)
    act.stale(GM_ONLY)


def remove(act: Act, npcs: Sequence[Character], text: str) -> None:
    Tag.objects.filter(character__in=npcs, text=text).delete()
    act.stale(GM_ONLY)
