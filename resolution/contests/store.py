"""Between a `ContestSpec` and the rows of a contest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from characters.models import Character
from characters.visibility import after_unmasking, load
from resolution import systems
from resolution.contests import snapshots
from resolution.contests.spec import AnySpec, Contestant, ContestSpec
from resolution.models import UNLOGGED, Contest, Side
from rpgtools.campaigns.audiences import (
    Audience,
    audience_of,
    everyone,
    only,
    save_readers,
    scope_of,
)
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.campaigns.visible_scenes import seat_at


def spec_of(seat: Seat, contest: Contest, loaded: Sequence[Character] = ()) -> AnySpec:
    """The contest as it was sent. Any of its characters that are not `loaded` are read now."""
    play, rows = systems.get(seat.campaign.system), list(contest.sides.all())
    by_pk = {character.pk: character for character in loaded}
    if unloaded := {row.character_id for row in rows} - by_pk.keys():
        by_pk |= {c.pk: c for c in load(Character.objects.filter(pk__in=unloaded), seat.campaign)}
    # Since it was sent, a scene may have gained members, or this player been handed a character.
    seat, audience = seat_at(seat, contest.side_scene_id), audience_of(contest)
    audience = everyone(seat) if audience.is_everyone else only(seat, *audience.seats)
    waits, sides = contest.progress in UNLOGGED, []
    for row in rows:
        choices = snapshots.load(play.choices_type, row.choices, play.old_choices)
        choices = play.renamed(by_pk[row.character_id], choices, contest.created)
        side = Contestant(by_pk[row.character_id], choices, row.team)
        if waits:
            chose = not row.awaited if row.asked else row == rows[0] and not contest.request
            side = replace(
                side,
                awaited=row.awaited,
                proposed=choices if chose else None,
                working_when_sent=str(row.choices.get("working", "")),
                known_as=_name_left_behind(side.character, row.choices, audience),
            )
        sides.append(side)
    return ContestSpec(
        seat,
        tuple(sides),
        terms_of(contest.terms, seat.campaign),
        audience=audience,
        blind=contest.blind,
        title=contest.title,
        goal=contest.goal,
        words=str(contest.terms.get("words", "")),
        reason=str(contest.terms.get("reason", "")),
        waiting=contest if waits else None,
    )


def terms_of(stored: Mapping[str, Any], campaign: Campaign) -> Any:
    play = systems.get(campaign.system)
    return snapshots.load(play.terms_type, stored, lambda data: play.old_terms(data, campaign))


def save(spec: AnySpec, progress: str, **columns: object) -> Contest:
    """The contest's row and its readers. The caller adds or changes its sides."""
    contest = spec.waiting or Contest(campaign=spec.campaign, author=spec.seat)
    if spec.part_of:
        contest.author, contest.request = spec.part_of.author, spec.part_of.request
    if spec.waiting:
        contest.readers.all().delete()
    contest.progress = progress
    contest.terms = snapshots.dump(spec.terms, words=spec.words, reason=spec.reason)
    contest.title, contest.goal = spec.title, spec.goal
    contest.audience, contest.blind = spec.audience.kind, spec.blind
    contest.side_scene_id = spec.seat.side_scene_id
    contest.scope = scope_of(spec.audience, spec.seat)
    for name, value in columns.items():
        setattr(contest, name, value)
    contest.save()
    save_readers(contest, spec.audience)
    return contest


def side_row(contest: Contest, side: Contestant[Any], **columns: object) -> Side:
    choices = snapshots.dump(side.choices)
    return Side(
        contest=contest, character=side.character, team=side.team, choices=choices, **columns
    )


def sent_choices(spec: AnySpec, side: Contestant[Any]) -> dict[str, Any]:
    """For a side that now waits: its choices, and how things stood, so that a change will show."""
    known = side.character.known_as(spec.audience)
    return snapshots.dump(
        side.choices,
        working=systems.get(spec.campaign.system).working(spec, side),
        public_uid=known.uid,
        public_name=known.name,
    )


def _name_left_behind(character: Character, sent: Mapping[str, Any], readers: Audience) -> str:
    uid, now = str(sent.get("public_uid", "")), character.known_as(readers)
    if not (uid and now.seen) or uid == now.uid:
        return ""
    unmasked = after_unmasking(character.campaign_id, uid, readers) == now.uid
    return "" if unmasked else str(sent.get("public_name", ""))
