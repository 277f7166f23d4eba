"""Who knows an NPC, and by which name. Call each of these within `changing`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from characters import namesakes, portraits, staging
from characters.editing import announce, changing, knowing, knows_any, knows_of
from characters.models import Acquaintance, Character, FormerName
from characters.visibility import load_acquaintances
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE, Audience, everyone
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Seat, new_uid
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal

CAST = register(EntryKind("cast", "Cast", recasts=True))


def reveal(act: Act, npc: Character, to: Audience = TABLE) -> None:
    reveal_all(act, [npc], to)


def reveal_all(act: Act, npcs: Sequence[Character], to: Audience = TABLE) -> None:
    """They appear in the act's scene, to everyone there or to some of them."""
    audience = act.reach(to)
    if not (new := [npc for npc in npcs if not npc.known_as(audience).seen]):
        return
    if audience != TABLE and not audience.seats:
        raise Refusal(f"There is no player here to reveal {new[0]} to.")
    if act.seat.side_scene:  # or the members would see who waits unseen at the table
        staging.update_all([npc for npc in new if not npc.acquainted], in_scene=False)
    introduce_all(new, audience)
    staging.set_all_in_scene(act.seat, new, True)
    if act.seat.side_scene:
        act.check_scene()
        act.stale(knows_any(new))
    for npc in new:
        announce(act, CAST, npc, "appears", to=audience)


def introduce(npc: Character, audience: Audience) -> None:
    introduce_all([npc], audience)


def introduce_all(npcs: Sequence[Character], audience: Audience) -> None:
    """Nothing is logged. Namesakes are numbered in this order."""
    hidden = [npc for npc in npcs if npc.hidden]
    if audience == TABLE:
        Acquaintance.objects.filter(character__in=npcs, unmasked=False).delete()
        _number_as_known(hidden)
        staging.update_all(npcs, hidden=False, awaits_contest=False)
    else:
        meetings = [
            Acquaintance(character=npc, seat=seat, number=namesakes.NO_NUMBER)
            for npc in hidden
            for seat in audience.seats
        ]
        Acquaintance.objects.bulk_create(meetings, ignore_conflicts=True)
        staging.update_all(hidden, awaits_contest=False)
    if hidden:
        hidden[0].number_acquaintances()
    load_acquaintances(list(npcs))


def _number_as_known(npcs: Sequence[Character]) -> None:
    """What `Character.save` does for one who stops being hidden, with one reading of the cast."""
    if not npcs:
        return
    cast, pks = Character.objects.filter(campaign=npcs[0].campaign_id), [npc.pk for npc in npcs]
    rows = cast.filter(pk__in=pks).values_list("pk", *namesakes.COLUMNS)
    stored = {pk: namesakes.Names(*row) for pk, *row in rows}
    names = [stored[npc.pk].changed_to(npc.name, npc.alias, hidden=False) for npc in npcs]
    cast.exclude(pk__in=pks).number_namesakes(*names)
    changed = []
    for npc, now in zip(npcs, names, strict=True):
        npc.name_number, npc.alias_number = now.name_number, now.alias_number
        if replace(now, hidden=True) != stored[npc.pk]:
            changed.append(npc)
    Character.objects.bulk_update(changed, ["name_number", "alias_number"])


def enter_contest(act: Act, npc: Character, *, public: bool) -> None:
    """An NPC made for a contest that everyone sees appears in their first, unless it is secret."""
    if npc.awaits_contest:
        with changing(act, npc):
            npc.update(awaits_contest=False)
            if public:
                introduce(npc, everyone(act.seat))
    staging.place([npc], act.seat)


def hide(npc: Character) -> None:
    """From everyone."""
    _remember_names(npc)
    npc.acquaintances.all().delete()
    npc.update(hidden=npc.is_npc)


def set_in_scene(act: Act, character: Character, in_scene: bool) -> None:
    staging.set_in_scene(act.seat, character, in_scene)
    if act.seat.side_scene:
        act.check_scene()
        act.stale(knows_of(character))


def set_alias(npc: Character, alias: str) -> None:
    """Change or drop the false name, for everyone. Nothing is logged."""
    if npc.is_npc and alias != npc.alias:
        _remember_names(npc)
        known = FormerName.objects.filter(campaign=npc.campaign_id, subject=npc.alias_uid)
        if not alias or known.exists():  # otherwise a name that nobody has met is being retyped
            _end_false_looks(npc)
        if npc.hidden:
            npc.acquaintances.update(unmasked=False, number=namesakes.NO_NUMBER)
        else:
            npc.acquaintances.all().delete()
        npc.update(alias=alias, alias_uid=new_uid())
        for status in npc.statuses.all():  # their ids would link the two names
            status.uid = new_uid()
            status.save(update_fields=["uid"])


def unmask(act: Act, npc: Character) -> None:
    """Tell those in the act's scene who know them. At the table, that ends the false name."""
    audience = knowing(npc, act.reach())
    if not npc.alias or npc.known_as(audience).uid == npc.uid:
        return
    mask = npc.known_as(audience)
    former = FormerName.objects.filter(campaign=act.campaign, subject=npc.alias_uid)
    if act.seat.side_scene is None:
        set_alias(npc, "")
        former.filter(seat=None).update(really="" if npc.hidden else npc.uid)
    elif not audience.seats:
        raise Refusal(f"No player in this scene knows of {npc}. Reveal them first.")
    else:
        _see_through(npc, audience.seats)
    former.filter(seat__in=audience.seats).update(really=npc.uid)
    if mask.seen:
        text = f"{mask.name} is really {npc.known_as(audience).name}."
        act.log(CAST, Words(text=text, subject=npc.uid), audience=audience)


def _end_false_looks(npc: Character) -> None:
    """The false portrait and description would link this false name to the next."""
    portraits.remove(npc, portraits.FALSE_FACE)
    if npc.alias_description:
        kept = f"{npc.gm_notes}\n\nAs {npc.alias}: {npc.alias_description}".strip()
        if len(kept) > limits.NPC_NOTES:
            raise Refusal(f"{npc}’s notes have no room for the false description. Shorten either.")
        npc.update(alias_description="", gm_notes=kept)


def _see_through(npc: Character, seats: Iterable[Seat]) -> None:
    for seat in seats:
        if npc.known_as(seat).uid != npc.uid:
            _remember_name(npc, seat)
            told = {"unmasked": True, "number": namesakes.NO_NUMBER}
            npc.acquaintances.update_or_create(seat=seat, defaults=told)
    npc.number_acquaintances()


def _remember_names(npc: Character) -> None:
    if npc.is_npc and not npc.hidden:
        _remember_name(npc, None)
    for acquaintance in npc.acquainted.values():
        _remember_name(npc, acquaintance.seat)


def _remember_name(npc: Character, seat: Seat | None) -> None:
    known = npc.known_as(seat or TABLE)
    FormerName.objects.update_or_create(
        campaign_id=npc.campaign_id, seat=seat, subject=known.uid, defaults={"name": known.name}
    )
