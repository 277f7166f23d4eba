"""Opening and running side scenes. Each function but the first works on the act's own scene."""

from collections.abc import Iterable

from django.db.models import QuerySet

from rpgtools import limits
from rpgtools.campaigns import read_marks, signals, visible_scenes
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import AudienceKind, Entry, Member, Reader, Scene, Scope, Seat
from rpgtools.campaigns.visible_scenes import VisibleScene
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal
from rpgtools.text import isolated

OPENING = register(EntryKind("side_scene", "Side scene", look="heading", in_recap=False))
CHANGE = register(EntryKind("side_scene_change", "Change to a side scene", in_recap=False))
CATCHING_UP = register(
    EntryKind("side_scene_past", "A side scene’s past", in_recap=False, widens=True)
)


def open_scene(act: Act, name: str, players: Iterable[Seat] = ()) -> VisibleScene:
    """The act goes on in the new scene. A player can open one only for themselves and the GM."""
    if not act.seat.is_gm:
        players = [act.seat]
        theirs = act.seat.memberships.filter(left_as="", scene__closed=False)
        if (count := theirs.count()) >= limits.SIDE_SCENES_OF_PLAYER:
            raise Refusal(f"You are in {count} side scenes already. Ask the GM to close one.")
    assert act.campaign.session_id
    scene = Scene.objects.create(
        campaign=act.campaign, session_id=act.campaign.session_id, name=name, is_side=True
    )
    Member.objects.bulk_create(Member(scene=scene, seat=seat) for seat in only(*players).seats)
    act.go_to(scene.pk)
    act.log(OPENING, Words(title=name))
    act.stale()
    return current(act)


def current(act: Act) -> VisibleScene:
    assert act.seat.side_scene
    return act.seat.side_scene


def add_member(act: Act, seat: Seat, *, with_past: bool = False) -> None:
    act.check_scene()
    if seat.is_gm:
        raise Refusal(f"{seat} is a GM, and so reads every scene.")
    if seat not in current(act).members:
        Member.objects.update_or_create(
            scene_id=current(act).pk, seat=seat, defaults={"left_as": ""}
        )
        read_marks.note_joining(seat, current(act).pk)
        _announce(act, f"{seat} joins the scene.")
    if with_past:
        share_past(act, seat)


def remove_member(act: Act, seat: Seat) -> None:
    """They keep what they have read, down to the line which says that they leave."""
    scene = current(act)
    if seat in scene.members:
        _announce(act, f"{seat} leaves the scene.")
        signals.leaving_side_scene.send(Scene, act=act, seat=seat)
        Member.objects.filter(scene=scene.pk, seat=seat).update(left_as=scene.title)
        read_marks.note_leaving(seat, scene.pk)
        _reread(act)


def for_everyone_in(scene: VisibleScene) -> QuerySet[Entry]:
    """The entries that sharing would open. What was narrower than the scene stays so."""
    return Entry.objects.filter(scene=scene.pk, scope=Scope.SCENE)


def missed_by(seat: Seat, scene: VisibleScene) -> QuerySet[Entry]:
    return for_everyone_in(scene).exclude(audience=AudienceKind.TABLE).exclude(readers__seat=seat)


def share_past(act: Act, seat: Seat) -> None:
    if seat not in current(act).members:
        raise Refusal(f"{seat} is no longer in this scene.")
    missed = missed_by(seat, current(act))
    if ids := list(missed.values_list("pk", flat=True)):
        missed.update(audience=AudienceKind.CHOSEN)
        Reader.objects.bulk_create(Reader(entry_id=pk, seat=seat) for pk in ids)
        read_marks.note_shared(seat, current(act).pk, ids)
        act.touch(ids)
        _announce(act, f"{seat} can now read what went before.", CATCHING_UP)


def rename(act: Act, name: str) -> None:
    if name != current(act).title:
        _row(act).update(name=name)
        _announce(act, f"The scene is now called “{isolated(name)}”.")


def close(act: Act) -> None:
    if not current(act).closed:
        signals.closing_side_scene.send(Scene, act=act)
        _announce(act, "The scene ends.")
        _row(act).update(closed=True)
        _reread(act)


def reopen(act: Act) -> None:
    if current(act).shared:
        raise Refusal("The whole table has read this scene. Open a new side scene instead.")
    if current(act).closed:
        _row(act).update(closed=False)
        _announce(act, "The scene goes on.")


def open_to_table(act: Act) -> None:
    """Close the scene, and let every seat read it."""
    close(act)
    entries = for_everyone_in(current(act))
    act.touch(entries.values_list("pk", flat=True))
    # Any other seat has read nothing of this log, and so has no mark in it.
    for seat in Seat.objects.filter(memberships__scene=current(act).pk, active=True, is_gm=False):
        missed = missed_by(seat, current(act)).values_list("pk", flat=True)
        read_marks.note_shared(seat, current(act).pk, missed)
    entries.update(audience=AudienceKind.TABLE, reader_names="")
    Reader.objects.filter(entry__in=entries).delete()
    _row(act).update(shared=True)
    _announce(act, "The whole table can now read this scene.", CATCHING_UP)


def _row(act: Act) -> QuerySet[Scene]:
    return Scene.objects.filter(pk=current(act).pk)


def _reread(act: Act) -> None:
    (scene,) = visible_scenes.known_to(act.seat, pk=current(act).pk)
    act.seat = visible_scenes.placed(act.seat, scene)


def _announce(act: Act, news: str, kind: EntryKind = CHANGE) -> None:
    _reread(act)
    with act.within(current(act).pk):
        act.log(kind, Words(text=news))
        act.stale()
