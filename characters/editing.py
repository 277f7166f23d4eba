"""How a character is changed: under the lock, saving a version, and refreshing open pages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import Http404, HttpRequest

from characters import onlookers, signals, versions
from characters.models import Character
from characters.visibility import as_acquaintances_see, as_its_player_sees, as_other_players_see
from rpgtools.campaigns.acts import Act, acting, acting_alone
from rpgtools.campaigns.audiences import TABLE, Audience, only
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
    before, player = as_other_players_see(character), character.seat
    own, met = as_its_player_sees(character), as_acquaintances_see(character)
    name, called = character.name, str(character)
    yield
    _reread(act, character)
    if summary:
        versions.record(character, act.seat.name if act else str(character.owner), summary)
    if act:
        if name and name != character.name:
            knew = only(*(seat for seat, seen in met.items() if seen.uid == character.uid))
            knew = TABLE if before and before.uid == character.uid else knew
            signals.character_renamed.send(Character, character=character, was=called, knew=knew)
        now = as_acquaintances_see(character)
        told = only(*(seat for seat in met | now if met.get(seat) != now.get(seat)))
        if as_other_players_see(character) != before:
            told = TABLE
        # A character has one state, whichever scene has changed it.
        with act.within(None):
            if told == TABLE or told.seats:
                signals.character_changed.send(Character, act=act, character=character)
            elif (character.seat, as_its_player_sees(character)) != (player, own):
                told = only(player, character.seat)
        tell_of_change(act, told)  # a refresh would tell anyone else that something had been done


def tell_of_change(act: Act, told: Audience) -> None:
    """These seats can see it, in the act's scene or out of it."""
    act.onlookers.update(onlookers.outside(act.campaign.pk, act.seat.side_scene_id, told))
    with act.within(None):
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
def editing_as_gm(request: HttpRequest, seat: Seat, character: Character) -> Iterator[Act]:
    """`editing` for a GM's view, where there is always a campaign and so an act."""
    with editing(request, seat, character) as act:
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


def _reread(act: Act | None, character: Character) -> None:
    try:
        character.refresh_from_db()
    except Character.DoesNotExist:
        raise Http404 from None
    if act:
        character.campaign = act.campaign
