"""Taking a contest to the log: attempt, ask, answer, publish.

Make the spec inside the action, from `act.seat`, so that its sheets are read under the lock.
"""

from dataclasses import replace

from characters import pieces
from characters.disclosure import enter_contest, reveal
from characters.editing import changing
from characters.models import Character
from characters.visibility import is_ready, public_names
from resolution import systems
from resolution.contests import log_parts, repeating, store
from resolution.contests.previews import next_step, preview
from resolution.contests.spec import AnySpec
from resolution.contests.verdict import (
    NextStep,
    Preview,
    Verdict,
    declaration,
    overruled,
    with_teams,
)
from resolution.contests.waiting import who_knows
from resolution.models import UNLOGGED, Contest, Progress, Side
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Outcome, new_uid
from rpgtools.refusal import Refusal

CONTEST = register(EntryKind("contest", "Contest", look="card", voidable=True))


class Incomplete(Refusal):
    """The contest cannot be sent as it stands."""


def resolve(act: Act, spec: AnySpec) -> Contest:
    """Take the contest as far as this seat can: to the log, to another player, or to the GM."""
    if spec.waiting and spec.waiting.progress not in UNLOGGED:
        raise Refusal("That contest has been settled or withdrawn already.")
    if spec.waiting:
        act.go_to(spec.waiting.side_scene_id)
    act.check_scene()
    shown = preview(spec)
    _check(shown, shown.missing)
    if spec.ruling and spec.ruling not in dict(shown.rulings):
        raise Incomplete("That ruling does not fit this contest. Choose how it ends again.")
    step = next_step(spec)
    _bring_on(act, spec)
    play = systems.get(spec.campaign.system)
    spec = play.completed(spec)
    play.sent(act, spec)
    if step is NextStep.LOG:
        first, *_ = [_publish(act, each) for each in play.separately(spec)]
        return first
    progress = Progress.ASKED if step is NextStep.PLAYERS else Progress.WAITING
    if spec.waiting:
        return _keep_answer(act, spec, progress)
    if act.seat.contests.filter(progress__in=UNLOGGED).count() >= limits.OPEN_CONTESTS:
        raise Refusal(f"You have {limits.OPEN_CONTESTS} attempts waiting. Withdraw one first.")
    return _put_off(act, spec, progress, spec.challenged if step is NextStep.PLAYERS else [])


def ask(act: Act, spec: AnySpec) -> list[Contest]:
    """Request it of each chosen player. Any NPCs and unclaimed PCs oppose each of them."""
    act.check_scene()
    shown, asked = preview(spec), spec.askable
    _check(shown, shown.missing_to_ask if asked else "Choose a player’s character to ask.")
    _bring_on(act, spec)
    together = systems.get(spec.campaign.system).asked_together(spec)
    groups = [asked] if together else [[character] for character in asked]
    request, contests = new_uid(), []
    for group in groups:
        sides = [s for s in spec.sides if s.character in group or s.character not in asked]
        sides.sort(key=lambda side: len(groups) > 1 and side.character not in group)
        one = replace(spec, sides=tuple(sides), waiting=None)
        if not spec.audience.is_everyone:
            # Whoever is asked knows of it. To keep the result from them, make it blind.
            one = replace(one, audience=only(*spec.audience.seats, *(c.seat for c in group)))
        contests.append(_put_off(act, one, Progress.ASKED, group, request=request))
    return contests


def _check(shown: Preview, missing: str) -> None:
    if shown.bad_choices or missing:
        raise Incomplete(shown.bad_choices[0].message if shown.bad_choices else missing)


def _bring_on(act: Act, spec: AnySpec) -> None:
    if spec.by_gm:
        for character in spec.unseen if spec.reveal else ():
            with changing(act, character):
                reveal(act, character, spec.audience)
        for character in spec.characters:
            enter_contest(act, character, public=spec.audience.is_everyone)


def _save(spec: AnySpec, progress: str, **columns: object) -> Contest:
    if not (spec.by_gm or spec.waiting or spec.part_of):
        columns["proposal"] = repeating.proposal(spec)
    return store.save(spec, progress, **columns)


def _put_off(
    act: Act, spec: AnySpec, progress: str, asked: list[Character], request: str = ""
) -> Contest:
    summary = systems.get(spec.campaign.system).describe(spec)
    contest, rows = _save(spec, progress, summary=summary, request=request), []
    for side in spec.sides:
        awaited = side.character in asked
        rows.append(store.side_row(contest, side, asked=awaited, awaited=awaited))
        if not awaited:
            rows[-1].choices = store.sent_choices(spec, side)
    Side.objects.bulk_create(rows)
    act.stale(who_knows(contest))
    return contest


def _keep_answer(act: Act, spec: AnySpec, progress: str) -> Contest:
    (own,) = spec.own
    contest = _save(spec, progress)
    answered = contest.sides.filter(character=own.character)
    answered.update(choices=store.sent_choices(spec, own), awaited=False)
    act.stale(who_knows(contest))
    return contest


def _publish(act: Act, spec: AnySpec) -> Contest:
    play = systems.get(spec.campaign.system)
    verdict, note = _ruled(spec, with_teams(play.judge(act, spec), spec))
    parts = log_parts.parts(
        verdict,
        spec.audience,
        title=spec.title,
        goal=spec.goal,
        words=spec.words,
        gm_note=note,
        blind=spec.blind,
    )
    entry = act.log(CONTEST, *parts, audience=spec.audience)

    if spec.waiting:
        act.stale(who_knows(spec.waiting))
        spec.waiting.sides.all().delete()
    tied = not spec.ruling and any(each.outcome == Outcome.TIE for each in verdict.results)
    if tied:
        act.redraw(GM_ONLY, pieces.QUEUE)
    progress = Progress.TIED if tied else Progress.SETTLED
    contest = _save(spec, progress, entry=entry, opposed=verdict.opposed)
    sides = {side.character: side for side in spec.sides}
    names = public_names((result.character for result in verdict.results), spec.audience)
    Side.objects.bulk_create(
        store.side_row(
            contest,
            sides[result.character],
            logged_name=name,
            logged_uid=result.character.known_as(spec.audience).uid,
            outcome=result.outcome,
        )
        for result, name in zip(verdict.results, names, strict=True)
    )
    _lock_sheets(act, spec)
    play.published(act, contest, verdict)
    return contest


def _ruled(spec: AnySpec, verdict: Verdict) -> tuple[Verdict, str]:
    """The verdict after any ruling, and the GM's private note on it."""
    if not spec.ruling:
        return verdict, spec.reason
    outcomes = [result.outcome for result in verdict.results]
    by_rules = declaration(outcomes, [str(result.character) for result in verdict.results])
    note = f"Ruled by the GM; by the rules: {by_rules}. {spec.reason}"
    return overruled(verdict, spec.ruling), note.strip()


def _lock_sheets(act: Act, spec: AnySpec) -> None:
    """A first contest closes a legal build, unless that would tell its player of a secret."""
    for character in spec.characters:
        known = character.seat is None or spec.audience.includes(character.seat)
        if known and not character.locked and is_ready(character):
            Character.objects.filter(pk=character.pk).update(locked=True)
            (act.redraw if character.is_npc else act.stale)(only(character.seat))
