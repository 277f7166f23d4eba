"""What rolls and rest do to conditions. Harm waits for the GM, and a void replays the rest."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from characters import onlookers, pieces, staging
from characters.arabian import store
from characters.arabian.campaign_rules import settings_of
from characters.arabian.in_play import CONDITION
from characters.arabian.rules.conditions import describe, why_not_shed
from characters.arabian.rules.sheet import Condition
from characters.editing import announce, changing, knowing, knows_of, tell_everyone
from characters.visibility import after_unmasking, load
from resolution.arabian import condition_events, condition_news
from resolution.arabian.judging import Facts
from resolution.arabian.models import ConditionEvent, Stake
from resolution.arabian.rules.recovery import lifted_by_rest
from resolution.arabian.rules.replay import Cause, Event, Marked, after, inflicted
from resolution.arabian.spec import Shed
from resolution.contests.store import terms_of
from resolution.models import Contest, Progress
from rpgtools.campaigns.acts import Act, knows_result
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Entry, Outcome, Seat
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal
from rpgtools.text import listed

REST = register(EntryKind("arabian.rest", "Rest", system="arabian"))


def record(act: Act, contest: Contest, facts: Facts) -> None:
    stakes = []
    if remedy := facts.remedy:
        stakes.append(
            Stake(
                roller=remedy.roller,
                subject=remedy.patient,
                heals=True,
                condition=remedy.condition,
            )
        )
    elif len(facts.rolls) == 2:
        stakes += (
            Stake(
                roller=roll.side.character,
                subject=other.side.character,
                heals=False,
                condition=roll.side.aimed_for or "",
                margin=roll.score.successes - other.score.successes,
            )
            for roll, other in (facts.rolls, facts.rolls[::-1])
            if roll.side.attacks
        )
    for stake in stakes:
        stake.campaign, stake.contest = act.campaign, contest
        stake.save()
        if stake.heals and _is_open(contest, stake):
            # Even a failed recovery takes its place in the order, in case a ruling turns it round.
            condition_events.add(stake.subject, _event(stake), stake, stands=False)
    if stakes:
        follow_outcomes(act, contest)


def follow_outcomes(act: Act, contest: Contest) -> None:
    """Bring each stake in line with how the contest now stands, by the dice or by a ruling."""
    for stake in _turned(contest, [side.outcome for side in contest.sides.all()]):
        stake.won = not stake.won
        if not stake.won or hasattr(stake, "event"):
            _replay(act, stake, stands=stake.won)
        elif stake.heals and _is_open(contest, stake):
            _apply(act, stake)
        else:
            _set_proposed(act, stake, True)
    if contest.progress == Progress.TIED:
        # The queue's tie buttons show no harm, so theirs must wait to be confirmed.
        ConditionEvent.objects.filter(stake__contest=contest).delete()


def withdraw(act: Act, contest: Contest) -> None:
    for stake in _turned(contest, None):
        _replay(act, stake, stands=False)


def consequences(contest: Contest, outcomes: Sequence[str] | None) -> Iterator[str]:
    """What `follow_outcomes` would do to conditions, or with no outcomes, `withdraw`."""
    for stake in _turned(contest, outcomes):
        marked = store.sheet_of(stake.subject).conditions
        if stake.won or hasattr(stake, "event"):
            then = condition_events.replayed(stake, stands=not stake.won)
        elif stake.heals and _is_open(contest, stake):
            then = marked - {Condition(stake.condition)}
        else:
            continue
        if then != marked:
            yield f"{stake.subject} goes from {_state(marked)} to {_state(then)}."
            if warning := onlookers.warning(who_would_see(stake)):
                yield warning


def who_would_see(stake: Stake) -> list[Seat]:
    """The players outside the roll's side scene, if it has one, who would read the change."""
    return onlookers.outside(
        stake.campaign_id, stake.contest.side_scene_id, knows_of(stake.subject)
    )


def condition_at_stake(stake: Stake, marked: Collection[Condition]) -> Condition:
    """Worked out when it is asked for, so that a second wound is worse than the first."""
    return Condition(stake.condition) if stake.heals else inflicted(_event(stake), marked)


def confirm(act: Act, stake: Stake, condition: str = "") -> None:
    """`condition` is what the GM was shown, which another blow may have overtaken."""
    _check_waiting(stake)
    now = condition_at_stake(stake, store.sheet_of(stake.subject).conditions)
    if condition not in ("", now):
        raise Refusal(f"Things have changed: this would now leave {stake.subject} {now.label}.")
    _apply(act, stake)


def change(act: Act, stake: Stake, condition: Condition) -> None:
    """Apply a hit as the GM has chosen, which is how any replay will have it."""
    _check_waiting(stake)
    if stake.heals:
        raise Refusal("A recovery clears the box that it was rolled for.")
    stake.condition = condition
    _apply(act, stake)


def skip(act: Act, stake: Stake) -> None:
    _check_waiting(stake)
    _set_proposed(act, stake, False)


def rest(act: Act) -> None:
    party = act.campaign.characters.filter(is_npc=False, retired=False)
    parts = [Words(text="The party rests.", working="House rule")]
    resting = load(party, act.campaign)
    if act.seat.side_scene:
        staging.place(resting, act.seat)
        resting = [character for character in resting if character.in_scene]
    # A rest that lifts nothing now may lift something in a replay.
    condition_events.add_rest(resting)
    rested = []
    for character, sheet in zip(resting, store.sheets_of(resting), strict=True):
        if lifted := lifted_by_rest(sheet.conditions):
            rested.append((character, replace(sheet, conditions=sheet.conditions - set(lifted))))
            news = f"{character} is no longer {listed((c.label for c in lifted), 'or')}."
            parts.append(Words(text=news, subject=character.uid))
    store.save_all(rested)
    tell_everyone(act, [character for character, _ in rested])
    act.log(REST, *parts)


def _check_waiting(stake: Stake) -> None:
    if not stake.proposed:
        raise Refusal("That has been dealt with already.")


def _set_proposed(act: Act, stake: Stake, proposed: bool) -> None:
    stake.proposed = proposed
    stake.save()
    act.redraw(GM_ONLY, pieces.QUEUE)


def _turned(contest: Contest, outcomes: Sequence[str] | None) -> list[Stake]:
    """The stakes that these outcomes of its sides would turn round. A void gives none."""
    sides = zip(contest.sides.all(), outcomes, strict=True) if outcomes else ()
    winners = {side.character_id for side, how in sides if how in (Outcome.SUCCESS, Outcome.WIN)}
    stakes = _stakes_of(contest.pk)
    for stake in stakes:
        stake.contest = contest
    return [stake for stake in stakes if stake.won != (stake.roller_id in winners)]


@compiled
def _stakes_of(contest_id: int) -> QuerySet[Stake]:
    stakes = Stake.objects.filter(contest=contest_id)
    return stakes.select_related("subject", "event").order_by("pk")


def _is_open(contest: Contest, stake: Stake) -> bool:
    """Otherwise a box that cleared itself would give away a secret or blind roll."""
    assert contest.entry
    told, watching = knows_result(contest.entry), knows_of(stake.subject)
    return told == TABLE or (watching != TABLE and all(map(told.includes, watching.seats)))


def _event(stake: Stake) -> Event:
    condition = Condition(stake.condition) if stake.condition else None
    return Event(Cause.RECOVERY if stake.heals else Cause.HIT, condition, stake.margin)


def _apply(act: Act, stake: Stake) -> None:
    marked, event = store.sheet_of(stake.subject).conditions, _event(stake)
    condition = condition_at_stake(stake, marked)
    if stake.heals and condition in marked and why_not_shed(marked, condition):
        event = Event(Cause.CLEARED, condition)  # a worse wound has come since the roll
    act.go_to(stake.contest.side_scene_id)
    condition_events.add(stake.subject, event, stake)
    _set_proposed(act, stake, False)
    news = _news(act, stake, condition)
    _change(act, stake, after(marked, event), news, stake.contest.entry)


def _news(act: Act, stake: Stake, condition: Condition) -> str:
    if stake.heals:
        return f"is no longer {condition.label}"
    return f"is {condition.label}: {describe(condition, settings_of(act.campaign).tier)}"


def _replay(act: Act, stake: Stake, *, stands: bool) -> None:
    marked = store.sheet_of(stake.subject).conditions
    now = condition_events.replayed(stake, stands=stands)
    told = condition_events.effects(stake.subject)
    if not stands:
        condition_news.strike(stake)
        condition_news.strike_unlinked(stake)
    condition_events.set_standing(stake, stands=stands)
    _set_proposed(act, stake, False)
    retold = _retell(act, stake, told)
    gone, come = (
        [c.label for c in Condition if c in some] for some in (marked - now, now - marked)
    )
    halves = [come and f"is {listed(come)}", gone and f"is not {listed(gone, 'or')}"]
    correction = f"{' and '.join(half for half in halves if half)} after all"
    _change(act, stake, now, "" if retold == [stake] else correction)


def _retell(act: Act, turned: Stake, told: dict[int, Condition]) -> list[Stake]:
    """Void the news of each roll that has now come to something else, and log what that is."""
    subject = turned.subject
    effects = condition_events.effects(subject)
    changed = {pk for pk, _ in told.items() ^ effects.items()}
    retold = []
    for stake in Stake.objects.filter(pk__in=changed).order_by("event"):
        condition_news.strike(stake)
        if stake.pk in effects:
            _announce(act, stake, _news(act, stake, effects[stake.pk]), stake.contest.entry)
            retold.append(stake)
    return retold


def _state(marked: Marked) -> str:
    return listed(condition.label for condition in Condition if condition in marked) or "unhurt"


def _change(
    act: Act, stake: Stake, conditions: Marked, news: str, cause: Entry | None = None
) -> None:
    if conditions != store.sheet_of(stake.subject).conditions:
        with changing(act, stake.subject):
            store.set_conditions(stake.subject, conditions)
        if news:
            _announce(act, stake, news, cause)


def _announce(act: Act, stake: Stake, news: str, cause: Entry | None) -> None:
    """Under another name than the roll has, the news would tell players that the two are one."""
    subject = stake.subject
    readers = knowing(subject, act.reach(TABLE, cause))
    now = subject.known_as(readers).uid
    if not subject.is_npc or _known_in_the_roll_as(act, stake, readers) == now:
        announce(act, CONDITION, subject, news, cause)
    else:
        words = Words(text=f"{subject} {news}.", subject=subject.uid)
        act.log(CONDITION, words, audience=GM_ONLY, target=cause)


def _known_in_the_roll_as(act: Act, stake: Stake, readers: Audience) -> str:
    if side := stake.contest.sides.filter(character=stake.subject).first():
        return after_unmasking(act.campaign.pk, side.logged_uid, readers)
    treatment = terms_of(stake.contest.terms, act.campaign).against
    patient = treatment.patient if isinstance(treatment, Shed) else ""
    return patient and after_unmasking(act.campaign.pk, patient, readers)
