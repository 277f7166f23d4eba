"""Taking a contest from a form to the log: attempt, ask, answer, publish."""

from collections.abc import Sequence

from characters.models import Character
from resolution.contests import log_parts
from resolution.contests.choices import SideForm
from resolution.contests.draft import Draft
from resolution.contests.verdict import declaration, overruled
from resolution.models import UNLOGGED, Contest, ContestReader, Progress, Side
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Outcome, Seat, new_uid
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal
from rpgtools.text import shorten

CONTEST = register(EntryKind("contest", "Contest", look="card", voidable=True))
DROPPED = register(EntryKind("dropped", "Dropped attempt", in_recap=False))


class Incomplete(Refusal):
    """The form cannot be sent as it stands."""


def send(act: Act, draft: Draft) -> Contest:
    """The main button: take the contest as far as this seat can."""
    _check(draft, draft.preview.missing)
    if draft.seat.is_gm:
        return _publish(act, draft)
    if draft.pending:
        return _answer(act, draft, draft.pending)
    if draft.challenged and draft.play.opponent_answers(draft):
        return _put_off(act, draft, Progress.ASKED, draft.sides, awaited=draft.challenged)
    if draft.play.needs_gm(draft):
        return _put_off(act, draft, Progress.WAITING, draft.sides)
    return _publish(act, draft)


def ask(act: Act, draft: Draft) -> list[Contest]:
    """Request it of each chosen player. Any NPCs and unclaimed PCs oppose each of them."""
    asked = draft.askable
    _check(draft, draft.preview.missing_to_ask if asked else "Choose a player’s character to ask.")
    groups = [asked] if draft.play.asked_together(draft) else [[character] for character in asked]
    request, contests, chosen = new_uid(), [], draft.audience
    for group in groups:
        if chosen != TABLE:
            # Whoever is asked knows of it. To keep the result from them, make it blind.
            draft.audience = only(*chosen.seats, *(character.seat for character in group))
        sides = [s for s in draft.sides if s.character in group or s.character not in asked]
        sides.sort(key=lambda side: len(groups) > 1 and side.character not in group)
        contests.append(_put_off(act, draft, Progress.ASKED, sides, awaited=group, request=request))
    return contests


def withdraw(act: Act, contest: Contest) -> None:
    """A GM may drop anything, a player their own attempt or a challenge to them."""
    if contest.request and not act.seat.is_gm:
        raise Refusal("Only the GM can withdraw a request.")
    if contest.progress not in UNLOGGED:
        raise Refusal("That contest has been settled already.")
    act.stale(_waiting_on(contest))
    if not contest.request and contest.author != act.seat:
        who = "The GM drops" if act.seat.is_gm else f"{act.seat} declines"
        title = f", “{contest.title}”" if contest.title else ""
        words = Words(text=f"{who} {contest.author}’s attempt{title}.")
        act.log(DROPPED, words, audience=_waiting_on(contest))
    contest.progress = Progress.WITHDRAWN
    contest.save(update_fields=["progress"])


def _check(draft: Draft, missing: str) -> None:
    if draft.pending and draft.pending.progress not in UNLOGGED:
        raise Refusal("That contest has been settled or withdrawn already.")
    errors = [str(e) for form in draft.forms for each in form.errors.values() for e in each]
    if errors or missing:
        raise Incomplete(errors[0] if errors else missing)


def _put_off(
    act: Act,
    draft: Draft,
    progress: str,
    sides: Sequence[SideForm],
    *,
    awaited: Sequence[Character] = (),
    request: str = "",
) -> Contest:
    waiting = act.seat.contests.filter(progress__in=UNLOGGED)
    if not act.seat.is_gm and waiting.count() >= limits.OPEN_CONTESTS:
        raise Refusal(f"You have {limits.OPEN_CONTESTS} attempts waiting. Withdraw one first.")
    contest = _record(act, draft, progress, summary=draft.play.describe(draft), request=request)
    Side.objects.bulk_create(
        Side(
            contest=contest,
            character=side.character,
            choices=side.snapshot() if side in draft.own else {},
            asked=side.character in awaited,
            awaited=side.character in awaited,
        )
        for side in sides
    )
    act.stale(_waiting_on(contest))
    return contest


def _answer(act: Act, draft: Draft, contest: Contest) -> Contest:
    if not draft.own:
        raise Refusal("You have answered that already.")
    (own,) = draft.own
    if goal := draft.form.value("goal"):
        joined = f"{contest.goal} · {own.character}: {goal}" if contest.goal else goal
        contest.goal = shorten(joined, limits.LINE)
    others = [s for s in draft.stored if s.awaited and s.character_id != own.character.pk]
    if not (others or draft.unready or draft.play.needs_gm(draft)):
        return _publish(act, draft)
    act.stale(_waiting_on(contest))
    side = next(side for side in draft.stored if side.character_id == own.character.pk)
    side.choices, side.awaited = _with_gm_choices(own, side), False
    side.save()
    if draft.audience != TABLE:  # the character may have been handed to them since
        ContestReader.objects.get_or_create(contest=contest, seat=act.seat)
    contest.progress = Progress.ASKED if others else Progress.WAITING
    contest.save()
    return contest


def _with_gm_choices(own: SideForm, side: Side) -> dict[str, list[str]]:
    """A player's answer, keeping whatever the GM had set in fields that players don't have."""
    return {k: v for k, v in side.choices.items() if k not in own.fields} | own.snapshot()


def _publish(act: Act, draft: Draft) -> Contest:
    verdict, note = draft.play.judge(draft, act), draft.form.value("reason", "")
    if draft.winner:
        outcomes = [showing.outcome for showing in verdict.results]
        by_rules = declaration(outcomes, [str(showing.character) for showing in verdict.results])
        verdict = overruled(verdict, draft.winner)
        note = f"Ruled by the GM; by the rules: {by_rules}. {note}".strip()
    parts = log_parts.parts(
        verdict,
        title=draft.title,
        words=draft.form.value("words", ""),
        gm_note=note,
        blind=draft.blind,
    )
    entry = act.log(CONTEST, *parts, audience=draft.audience)

    if draft.pending:
        act.stale(_waiting_on(draft.pending))
    tied = not draft.winner and any(s.outcome == Outcome.TIE for s in verdict.results)
    if tied:
        act.stale(GM_ONLY)
    progress = Progress.TIED if tied else Progress.SETTLED
    contest = _record(act, draft, progress, entry=entry, opposed=verdict.opposed)
    choices = {side.character: side.snapshot() for side in draft.sides}
    Side.objects.bulk_create(
        Side(
            contest=contest,
            character=showing.character,
            choices=choices[showing.character],
            logged_name=showing.character.public_name,
            logged_uid=showing.character.public_uid,
            outcome=showing.outcome,
        )
        for showing in verdict.results
    )
    _lock_sheets(act, draft)
    draft.play.published(act, contest, verdict)
    return contest


def _record(act: Act, draft: Draft, progress: str, **values: object) -> Contest:
    """The contest's row as the draft has it, with no sides yet."""
    contest = draft.pending or Contest(campaign=act.campaign, author=act.seat)
    if draft.pending:
        contest.sides.all().delete()
        contest.readers.all().delete()
    elif not act.seat.is_gm:
        contest.proposal = draft.to_reuse()
    if not draft.answering:
        contest.terms, contest.goal = draft.terms.snapshot(), draft.form.value("goal", "")
    contest.progress, contest.title = progress, draft.title
    contest.audience, contest.blind = draft.audience.kind, draft.blind
    for field, value in values.items():
        setattr(contest, field, value)
    contest.save()
    ContestReader.objects.bulk_create(
        ContestReader(contest=contest, seat=seat) for seat in draft.audience.seats
    )
    return contest


def _lock_sheets(act: Act, draft: Draft) -> None:
    """A first contest closes the build, unless the lock would tell its player of a secret one."""
    for character in draft.contestants:
        known = character.seat is None or draft.audience.includes(character.seat)
        if known and not character.locked:
            Character.objects.filter(pk=character.pk).update(locked=True)
            act.stale(only(character.seat))


def _waiting_on(contest: Contest) -> Audience:
    return only(*players_in(contest))


def players_in(contest: Contest) -> list[Seat]:
    """Those who know of a contest that is not logged yet: whoever attempts it or was asked."""
    asked = [side.character.seat for side in contest.sides.all() if side.asked]
    return [seat for seat in [None if contest.request else contest.author, *asked] if seat]
