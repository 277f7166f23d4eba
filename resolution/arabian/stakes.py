"""What rolls and rest do to conditions. Harm always waits for the GM, and a void puts it back."""

from collections.abc import Collection

from characters.arabian import store
from characters.arabian.campaign_rules import settings_of
from characters.arabian.in_play import CONDITION
from characters.arabian.rules.conditions import describe, with_milder
from characters.arabian.rules.sheet import Condition
from characters.editing import announce, changing
from characters.models import Character
from characters.visibility import load
from resolution.arabian.judging import Facts
from resolution.arabian.models import Box, Stake
from resolution.arabian.rules.outcome import harm
from resolution.arabian.rules.recovery import lifted_by_rest
from resolution.models import Contest
from rpgtools.campaigns.acts import Act, knows_result
from rpgtools.campaigns.audiences import GM_ONLY, TABLE
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Outcome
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
    if stakes:
        follow_outcomes(act, contest)


def follow_outcomes(act: Act, contest: Contest) -> None:
    """Bring each stake in line with how the contest now stands, by the dice or by a ruling."""
    assert contest.entry
    prevailed = contest.sides.filter(outcome__in=[Outcome.SUCCESS, Outcome.WIN])
    winners = set(prevailed.values_list("character_id", flat=True))
    for stake in contest.arabian_stakes.order_by("pk"):
        if stake.won == (stake.roller_id in winners):
            continue
        stake.won = not stake.won
        if not stake.won:
            _undo(act, stake)
        elif stake.heals and (stake.subject.hidden or knows_result(contest.entry) == TABLE):
            _apply(act, stake)
        else:
            # A box that cleared itself would give away a secret or blind roll.
            _set_proposed(act, stake, True)


def withdraw(act: Act, contest: Contest) -> None:
    for stake in contest.arabian_stakes.order_by("pk"):
        _undo(act, stake)


def condition_at_stake(stake: Stake, marked: Collection[Condition]) -> Condition:
    """Worked out when it is asked for, so that a second wound is worse than the first."""
    aim = Condition(stake.condition) if stake.condition else None
    condition = harm(max(stake.margin, 1), marked, aim)  # a win by ruling counts as by one
    assert condition
    return condition


def confirm(act: Act, stake: Stake, condition: str = "") -> None:
    """`condition` is what the GM was shown, which another blow may have overtaken."""
    _check_waiting(stake)
    now = condition_at_stake(stake, store.sheet_of(stake.subject).conditions)
    if condition not in ("", now):
        raise Refusal(f"Things have changed: this would now leave {stake.subject} {now.label}.")
    _apply(act, stake)


def skip(act: Act, stake: Stake) -> None:
    _check_waiting(stake)
    _set_proposed(act, stake, False)


def rest(act: Act) -> None:
    party = act.campaign.characters.filter(is_npc=False, retired=False)
    parts = [Words(text="The party rests.", working="House rule")]
    for character in load(party, act.campaign):
        marked = store.sheet_of(character).conditions
        if lifted := lifted_by_rest(marked):
            with changing(act, character):
                store.set_conditions(character, marked - set(lifted))
            news = f"{character} is no longer {listed((c.label for c in lifted), 'or')}."
            parts.append(Words(text=news, subject=character.uid))
    act.log(REST, *parts)


def _check_waiting(stake: Stake) -> None:
    if not stake.proposed:
        raise Refusal("That has been dealt with already.")


def _set_proposed(act: Act, stake: Stake, proposed: bool) -> None:
    stake.proposed = proposed
    stake.save()
    act.stale(GM_ONLY)


def _apply(act: Act, stake: Stake) -> None:
    marked = store.sheet_of(stake.subject).conditions
    condition = condition_at_stake(stake, marked)
    if stake.heals:
        boxes, news = marked & {condition}, f"is no longer {condition.label}"
    else:
        effect = describe(condition, settings_of(act.campaign).tier)
        boxes, news = with_milder(condition) - marked, f"is {condition.label}: {effect}"
    Box.objects.bulk_create(Box(stake=stake, condition=c) for c in Condition if c in boxes)
    _set_proposed(act, stake, False)
    _change(act, stake.subject, marked ^ boxes, news)


def _undo(act: Act, stake: Stake) -> None:
    boxes = {Condition(box.condition) for box in stake.boxes.all()}
    stake.boxes.all().delete()
    _set_proposed(act, stake, False)
    marked = store.sheet_of(stake.subject).conditions
    after = marked | boxes if stake.heals else marked - boxes
    names = listed(c.label for c in Condition if c in marked ^ after)
    news = f"is still {names}" if stake.heals else f"is not {names} after all"
    _change(act, stake.subject, after, news)


def _change(act: Act, character: Character, conditions: frozenset[Condition], news: str) -> None:
    if conditions != store.sheet_of(character).conditions:
        with changing(act, character):
            store.set_conditions(character, conditions)
        announce(act, CONDITION, character, news)
