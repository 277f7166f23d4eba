"""Between a `ContestSpec` and the rows of a contest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from characters.models import Character
from characters.visibility import load
from resolution import systems
from resolution.contests import snapshots
from resolution.contests.spec import Contestant, ContestSpec
from resolution.models import UNLOGGED, Contest, Side
from rpgtools.campaigns.audiences import TABLE, audience_of, only, save_readers
from rpgtools.campaigns.models import Campaign, Seat

Spec = ContestSpec[Any, Any]


def spec_of(seat: Seat, contest: Contest, loaded: Sequence[Character] = ()) -> Spec:
    """The contest as it was sent. Any of its characters that are not `loaded` are read now."""
    play, rows = systems.get(seat.campaign.system), list(contest.sides.all())
    by_pk = {character.pk: character for character in loaded}
    if unloaded := {row.character_id for row in rows} - by_pk.keys():
        by_pk |= {c.pk: c for c in load(Character.objects.filter(pk__in=unloaded), seat.campaign)}
    waits, sides = contest.progress in UNLOGGED, []
    for row in rows:
        choices = snapshots.load(play.choices_type, row.choices, play.choices_from_form_data)
        side = Contestant(by_pk[row.character_id], choices)
        if waits:
            chose = not row.awaited if row.asked else row == rows[0] and not contest.request
            side = replace(
                side,
                awaited=row.awaited,
                proposed=choices if chose else None,
                working_when_sent=str(row.choices.get("working", "")),
            )
        sides.append(side)
    audience = audience_of(contest)
    if audience != TABLE:  # a character may have been handed to this player since it was sent
        audience = only(seat, *audience.seats)
    return ContestSpec(
        seat,
        tuple(sides),
        terms_of(contest.terms, seat.campaign),
        audience=audience,
        blind=contest.blind,
        title=contest.title,
        goal=contest.goal,
        waiting=contest if waits else None,
    )


def terms_of(stored: Mapping[str, Any], campaign: Campaign) -> Any:
    play = systems.get(campaign.system)
    return snapshots.load(
        play.terms_type, stored, lambda data: play.terms_from_form_data(data, campaign)
    )


def save(spec: Spec, progress: str, **columns: object) -> Contest:
    """The contest's row and its readers. The caller adds or changes its sides."""
    contest = spec.waiting or Contest(campaign=spec.campaign, author=spec.seat)
    if spec.waiting:
        contest.readers.all().delete()
    contest.progress, contest.terms = progress, snapshots.dump(spec.terms)
    contest.title, contest.goal = spec.title, spec.goal
    contest.audience, contest.blind = spec.audience.kind, spec.blind
    for name, value in columns.items():
        setattr(contest, name, value)
    contest.save()
    save_readers(contest, spec.audience)
    return contest


def side_row(contest: Contest, side: Contestant[Any], **columns: object) -> Side:
    return Side(
        contest=contest, character=side.character, choices=snapshots.dump(side.choices), **columns
    )


def sent_choices(spec: Spec, side: Contestant[Any]) -> dict[str, Any]:
    """For a side that now waits: its choices with their working, so that a change will show."""
    return snapshots.dump(
        side.choices, working=systems.get(spec.campaign.system).working(spec, side)
    )
