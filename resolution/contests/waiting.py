"""Contests that are not logged yet, while the table changes around them."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q

from characters.models import Character
from resolution import systems
from resolution.contests import store
from resolution.models import UNLOGGED, Contest, Progress, Side
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import Audience, audience_of, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Reach, Seat
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal

DROPPED = register(EntryKind("dropped", "Dropped attempt", urgent=True, in_recap=False))


def known_to_player(seat: Seat) -> Q:
    """A player knows of their own attempts, and of those that they were asked to answer."""
    theirs = Q(author=seat, request="") | Q(sides__character__seat=seat, sides__asked=True)
    scenes = seat.memberships.filter(left_as="").values("scene")
    return theirs & (Q(side_scene=None) | Q(side_scene__in=scenes))


def who_knows(contest: Contest) -> Audience:
    asked = [side.character.seat for side in contest.sides.all() if side.asked]
    return only(None if contest.request else contest.author, *asked)


def challenger(contest: Contest, reader: Seat) -> str:
    """Who began it, for a player who is asked to answer. Nobody, if it is the GM's request."""
    if contest.request:
        return ""
    first = next((side.character for side in contest.sides.all()), None)
    if first is None or not (known := first.known_as(reader)).seen:
        return contest.author.name
    return f"{known.name} ({contest.author.name})"


def title_or_goal(contest: Contest) -> str:
    """Other players who answer add their own goals, which stay secret until it is logged."""
    alone = not contest.request and all(s.character.is_npc for s in list(contest.sides.all())[1:])
    return contest.title or (contest.goal if alone else "")


def withdraw(act: Act, contest: Contest) -> None:
    """A GM may drop anything, a player their own attempt or a challenge to them."""
    if contest.request and not act.seat.is_gm:
        raise Refusal("Only the GM can withdraw a request.")
    if contest.progress not in UNLOGGED:
        raise Refusal("That contest has been settled already.")
    act.go_to(contest.side_scene_id)
    if not contest.request and contest.author != act.seat:
        who = "The GM drops" if act.seat.is_gm else f"{act.seat} declines"
        act.log(DROPPED, Words(text=f"{who} {_name(contest)}."), audience=who_knows(contest))
    _close(act, contest)


def build_hold(character: Character) -> str:
    """Choices that were sent must meet the sheet that they were made from.

    Only a contest that its player chose for holds a build, so a hold never tells of a secret.
    """
    attempted = Q(contest__request="", contest__author=character.seat_id or 0)
    chosen = character.sides.filter(attempted | Q(asked=True, awaited=False))
    if not chosen.filter(contest__progress__in=UNLOGGED).exists():
        return ""
    return (
        f"{character} is in a contest that is waiting, so the build stays as it is "
        "until that is settled or withdrawn."
    )


def on_characters_changed(act: Act, characters: list[Character], **_: Any) -> None:
    """For those who are asked nothing, the outcome is the same whichever of them is taken."""
    if len(characters) > 1:
        asking = act.campaign.contests.filter(progress__in=UNLOGGED, sides__asked=True)
        asked = set(asking.values_list("sides__character", flat=True))
        characters = [each for each in characters if each.pk in asked] or characters[:1]
    for character in characters:
        _follow_change(act, character)


def _follow_change(act: Act, character: Character) -> None:
    """Close whatever can no longer be answered, and keep a secret from a new player."""
    play = systems.get(act.campaign.system)
    waiting = act.campaign.contests.filter(progress__in=UNLOGGED).prefetch_related("sides")
    for contest in _each_in_its_scene(act, waiting):
        sides, terms = contest.sides.all(), store.terms_of(contest.terms, act.campaign)
        asked = [side for side in sides if side.asked]
        theirs = next((side for side in asked if side.character_id == character.pk), None)
        if why := play.why_pointless(terms, (side.character for side in sides)):
            _drop(act, contest, why)
        elif theirs and theirs.awaited and character.retired:
            if contest.request and len(asked) == 1:
                _drop(act, contest, f"{character} has left the story")
            else:  # others have a stake in it
                _leave_to_gm(act, contest, theirs)
        elif theirs and _is_secret_from_new_player(act, contest, theirs, character.seat):
            _leave_to_gm(act, contest, theirs)


def on_character_deleted(act: Act, character: Character, **_: Any) -> None:
    waiting = Contest.objects.filter(sides__character=character, progress__in=UNLOGGED)
    for contest in _each_in_its_scene(act, waiting):
        if character.public_name == str(character):
            _drop(act, contest, f"{character} has been deleted")
        else:
            told = Words(text=f"The GM drops {_name(contest)}.")
            why = Words(working=f"{character} has been deleted.", reach=Reach.GM)
            act.log(DROPPED, told, why, audience=who_knows(contest))
            _close(act, contest)


def on_closing_side_scene(act: Act, **_: Any) -> None:
    for contest in _waiting_here(act):
        _drop(act, contest, "The scene is over")


def on_leaving_side_scene(act: Act, seat: Seat, **_: Any) -> None:
    for contest in _waiting_here(act):
        asked = [side for side in contest.sides.all() if side.asked]
        theirs = [side for side in asked if side.character.seat_id == seat.pk]
        if (theirs and theirs == asked) if contest.request else contest.author == seat:
            _drop(act, contest, f"{seat} has left the scene")
        else:
            for side in theirs:
                _leave_to_gm(act, contest, side)


def _waiting_here(act: Act) -> list[Contest]:
    assert act.seat.side_scene
    here = act.campaign.contests.filter(side_scene=act.seat.side_scene.pk)
    return list(here.filter(progress__in=UNLOGGED).order_by("pk"))


def _each_in_its_scene(act: Act, contests: Iterable[Contest]) -> Iterator[Contest]:
    for contest in contests:
        with act.within(contest.side_scene_id):
            yield contest


def _is_secret_from_new_player(act: Act, contest: Contest, side: Side, player: Seat | None) -> bool:
    """Of private contests, only a GM's unanswered request is handed on, and only in its scene."""
    if player and not act.reach().includes(player):
        return True
    unanswered_request = bool(contest.request) and side.awaited
    return not (unanswered_request or player is None or audience_of(contest).includes(player))


def _leave_to_gm(act: Act, contest: Contest, side: Side) -> None:
    act.stale(who_knows(contest))
    contest.sides.filter(pk=side.pk).update(asked=False, awaited=False)
    if not contest.sides.filter(awaited=True).exists():
        contest.progress = Progress.WAITING
        contest.save(update_fields=["progress"])


def _drop(act: Act, contest: Contest, why: str) -> None:
    act.log(
        DROPPED, Words(text=f"{why}, which ends {_name(contest)}."), audience=who_knows(contest)
    )
    _close(act, contest)


def _name(contest: Contest) -> str:
    whose = "the request" if contest.request else f"{contest.author}’s attempt"
    words = title_or_goal(contest)
    return f"{whose}, “{words}”" if words else whose


def _close(act: Act, contest: Contest) -> None:
    act.stale(who_knows(contest))
    contest.progress = Progress.WITHDRAWN
    contest.save(update_fields=["progress"])
