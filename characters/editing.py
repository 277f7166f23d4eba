"""How a character is changed: under the lock, saving a version, and refreshing open pages."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest

from characters import onlookers, pieces, signals, versions
from characters.models import Character
from characters.visibility import (
    as_acquaintances_see,
    as_its_player_sees,
    as_other_players_see,
    is_ready,
    load,
)
from rpgtools.campaigns.acts import Act, acting, acting_alone
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, only
from rpgtools.campaigns.entry_kinds import EntryKind
from rpgtools.campaigns.models import Entry, Reach, Seat
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal

# The apps above add these. Each says why a player may not change a build just now, or gives "".
build_holds: list[Callable[[Character], str]] = []


@contextmanager
def changing(act: Act | None, character: Character, summary: str = "") -> Iterator[None]:
    """Wrap any change to a character. It is reread before and after.

    With a summary, the sheet's history gets a version. Outside a campaign there is no act.
    """
    _reread(act, character)
    before = _Before(character)
    yield
    _reread(act, character)
    if summary:
        versions.record(character, act.seat.name if act else str(character.owner), summary)
    if act:
        _tell_of(act, [before])


@contextmanager
def changing_all(act: Act, characters: Sequence[Character], summary: str = "") -> Iterator[None]:
    """As `changing` around each, in a number of statements that does not grow with them."""
    reread_all(act, characters)
    before = [_Before(character) for character in characters]
    yield
    if characters:
        reread_all(act, characters)
        if summary:
            versions.record_all(characters, act.seat.name, summary)
        _tell_of(act, before)


def tell_everyone(act: Act, characters: Sequence[Character]) -> None:
    """In place of `changing_all`, after a change that the whole table can see on each of these.

    It reads no sheet again, however long.
    """
    if characters:
        with act.within(None):
            signals.characters_changed.send(Character, act=act, characters=characters)
        tell_of_change(act, TABLE)


class _Before:
    """What everyone saw of a character before a change."""

    def __init__(self, character: Character) -> None:
        self.character, self.name, self.called = character, character.name, str(character)
        self.public, self.met = as_other_players_see(character), as_acquaintances_see(character)
        self.player, self.own = character.seat, as_its_player_sees(character)
        self.place, self.state = _place_and_state(character)

    def changed_only_in_state(self) -> bool:
        place, state = _place_and_state(self.character)
        return place == self.place and state != self.state and is_ready(self.character)

    def knew_the_name(self) -> Audience:
        uid = self.character.uid
        if self.public and self.public.uid == uid:
            return TABLE
        return only(*(seat for seat, seen in self.met.items() if seen.uid == uid))

    def others_who_see_a_change(self) -> Audience:
        if as_other_players_see(self.character) != self.public:
            return TABLE
        now = as_acquaintances_see(self.character)
        return only(*(seat for seat in self.met | now if self.met.get(seat) != now.get(seat)))

    def players_who_see_a_change(self) -> Audience:
        now = self.character.seat, as_its_player_sees(self.character)
        return GM_ONLY if now == (self.player, self.own) else only(self.player, self.character.seat)


def _place_and_state(character: Character) -> tuple[object, object]:
    """What decides where they are listed and for whom, and then their sheet, statuses and notes."""
    row = {f.attname: getattr(character, f.attname) for f in character._meta.concrete_fields}
    state = [row.pop(name) for name in ("revision", "notes", "gm_notes")]
    known = {seat: met.unmasked for seat, met in character.acquainted.items()}
    return (row, known, is_ready(character)), (state, list(character.statuses.all()))


def _tell_of(act: Act, changed: Sequence[_Before]) -> None:
    told, noticed = [], []
    for each in changed:
        character = each.character
        if each.name and each.name != character.name:
            signals.character_renamed.send(
                Character, character=character, was=each.called, knew=each.knew_the_name()
            )
        if (others := each.others_who_see_a_change()) != GM_ONLY:
            noticed.append(character)
        told.append(each.players_who_see_a_change() if others == GM_ONLY else others)
    if noticed:
        with act.within(None):  # a character has one state, whichever scene has changed it
            signals.characters_changed.send(Character, act=act, characters=noticed)
    # A refresh would tell anyone else of something done.
    if len(changed) == 1 and changed[0].changed_only_in_state():
        tell_of_change(act, told[0], pieces.card(changed[0].character), pieces.QUEUE, pieces.SHEETS)
    else:
        tell_of_change(act, _together(told))


def _together(audiences: Sequence[Audience]) -> Audience:
    return TABLE if TABLE in audiences else only(*(s for each in audiences for s in each.seats))


def tell_of_change(act: Act, told: Audience, *only_these: str) -> None:
    """These seats can see it, in the act's scene or out of it. It may name `pieces`."""
    act.onlookers.update(onlookers.outside(act.campaign.pk, act.seat.side_scene_id, told))
    with act.within(None):
        if only_these:
            act.redraw(told, *only_these)
        else:
            act.stale(told)


@contextmanager
def editing(
    request: HttpRequest, seat: Seat | None, character: Character, summary: str = ""
) -> Iterator[Act | None]:
    """For a view: starts the action, then does as `changing`. Yields None with no campaign."""
    if seat is None:
        with acting_alone(request):
            Character.objects.select_for_update().filter(pk=character.pk).first()
            with changing(None, character, summary):
                yield None
        return
    with acting(request, seat) as act:
        with changing(act, character, summary):
            if not character.controlled_by(seat):
                raise Refusal(f"{character} has been handed to someone else.")
            yield act
        onlookers.check_confirmed(request, act)


@contextmanager
def editing_as_gm(
    request: HttpRequest, seat: Seat, character: Character, summary: str = ""
) -> Iterator[Act]:
    """`editing` for a GM's view, where there is always a campaign and so an act."""
    with editing(request, seat, character, summary) as act:
        assert act
        yield act


def why_not_rebuild(seat: Seat | None, character: Character) -> str:
    if seat is None or seat.is_gm:
        return ""
    if character.locked:
        return f"{character} is in play. Ask the GM to reopen the sheet to change the build."
    return next(filter(None, (hold(character) for hold in build_holds)), "")


def check_may_rebuild(seat: Seat | None, character: Character) -> None:
    if why := why_not_rebuild(seat, character):
        raise Refusal(why)


def knows_of(character: Character) -> Audience:
    """The audience for what happens to this character. Name them with `known_as`."""
    return only(*(row.seat for row in character.acquainted.values())) if character.hidden else TABLE


def knows_any(characters: Sequence[Character]) -> Audience:
    return _together([knows_of(character) for character in characters])


def knowing(character: Character, audience: Audience) -> Audience:
    """Those of the audience who know the character."""
    if character.known_as(audience).seen:
        return audience
    return only(*filter(audience.includes, knows_of(character).seats))


def announce(
    act: Act,
    kind: EntryKind,
    character: Character,
    news: str,
    cause: Entry | None = None,
    *,
    to: Audience = TABLE,
) -> None:
    """Log a line such as "Ox is Tired" for all here who know them, under the name they know."""
    audience = knowing(character, act.reach(to, cause))
    known = character.known_as(audience)
    name, subject = (known.name, known.uid) if known.seen else (str(character), character.uid)
    parts = [Words(text=f"{name} {news}.", subject=subject)]
    # The line is filed under the false name's id, so a GM's search needs a part with the true one.
    if subject != character.uid:
        parts.append(Words(subject=character.uid, reach=Reach.GM))
    act.log(kind, *parts, audience=audience, target=cause)


def reread_all(act: Act, characters: Sequence[Character]) -> None:
    """In place, with their sheets and statuses."""
    rows = Character.objects.filter(pk__in=[each.pk for each in characters])
    fresh = {row.pk: row for row in load(rows, act.campaign)}
    for character in characters:
        if character.pk not in fresh:
            raise Http404
        character.__dict__ = vars(fresh[character.pk])
    prefetch_related_objects(characters, "statuses")


def _reread(act: Act | None, character: Character) -> None:
    try:
        character.refresh_from_db()
    except Character.DoesNotExist:
        raise Http404 from None
    if act:
        character.campaign = act.campaign
