"""Arabian Knights at the table."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from characters.models import Character
from characters.visibility import Cast
from resolution.arabian import (
    advantages,
    attacks,
    cards,
    condition_news,
    judging,
    old_snapshots,
    panel,
    previews,
    reference,
    repeating,
    rounds,
    stakes,
    tactics,
)
from resolution.arabian.forms.side import RollForm
from resolution.arabian.forms.terms import TargetForm
from resolution.arabian.moves import PoolMoves
from resolution.arabian.rollers import roller
from resolution.arabian.spec import Choices, Side, Spec, Terms, is_opposed
from resolution.cards import CardFacts
from resolution.contests.snapshots import FormData
from resolution.contests.verdict import NextStep, Preview, Verdict
from resolution.history.stored_log import StoredLog
from resolution.models import Contest
from resolution.systems import Ask, PlaySystem
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import audience_of
from rpgtools.campaigns.models import Campaign, Entry, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.web.pages import Widget


class ArabianPlay(PlaySystem[Terms, Choices]):
    key = "arabian"
    terms_type, choices_type = Terms, Choices
    terms_form, side_form = TargetForm, RollForm
    more_template = "resolution/arabian/form.html#more"
    moves = PoolMoves()
    opponent_answers = True

    def preview(self, spec: Spec, step: NextStep) -> Preview:
        return previews.preview(spec, step)

    def judge(self, act: Act, spec: Spec) -> Verdict:
        return judging.judge(act, spec)

    def working(self, spec: Spec, side: Side) -> str:
        found = roller(spec, side)
        if found.pool is None and found.error:
            return f"no pool ({str(found.error).rstrip('.')})"
        return found.pool.working if found.pool else ""

    def describe(self, spec: Spec) -> str:
        return previews.describe(spec)

    def is_opposed(self, spec: Spec) -> bool:
        return is_opposed(spec)

    def completed(self, spec: Spec) -> Spec:
        return attacks.with_usual_defences(spec)

    def separately(self, spec: Spec) -> Sequence[Spec]:
        return attacks.in_pairs(spec)

    def sent(self, act: Act, spec: Spec) -> None:
        attacks.remember(act, spec)

    def needs_gm(self, spec: Spec) -> bool:
        return previews.needs_gm(spec)

    def asked_together(self, spec: Spec) -> bool:
        return previews.asked_together(spec)

    def why_pointless(self, terms: Terms, characters: Iterable[Character]) -> str:
        return previews.why_pointless(terms, characters)

    def renamed(self, character: Character, choices: Choices, since: datetime) -> Choices:
        return repeating.renamed(character, choices, since)

    def to_repeat(self, spec: Spec) -> Spec:
        return repeating.to_repeat(spec)

    def without_real_dice(self, spec: Spec) -> Spec:
        return repeating.without_real_dice(spec)

    def old_terms(self, data: FormData, campaign: Campaign) -> object:
        return old_snapshots.terms(data, campaign)

    def old_choices(self, data: FormData) -> object:
        return old_snapshots.choices(data)

    def published(self, act: Act, contest: Contest, verdict: Verdict) -> None:
        assert contest.entry
        audience = audience_of(contest.entry)
        advantages.spend(act, contest, verdict.facts, audience)
        tactics.grant(act, contest, verdict.facts, audience)
        rounds.note_roll(act, contest, verdict.facts, audience)
        stakes.record(act, contest, verdict.facts)
        attacks.let_tie_stand(contest)

    def consequences(self, contest: Contest, outcomes: Sequence[str] | None) -> Iterable[str]:
        return stakes.consequences(contest, outcomes)

    def ruled(self, act: Act, contest: Contest) -> None:
        stakes.follow_outcomes(act, contest)
        attacks.let_tie_stand(contest)

    def voided(self, act: Act, entry: Entry) -> None:
        if contest := Contest.objects.filter(entry=entry).first():
            advantages.give_back(act, contest)
            tactics.withdraw(act, contest)
            rounds.give_back(act, contest)
            stakes.withdraw(act, contest)
        elif entry.kind == tactics.FLOURISH.key:
            tactics.refund(act, entry)

    def retold(self, entries: list[VisibleEntry]) -> list[VisibleEntry]:
        return condition_news.retold(entries)

    def upgrade_log(self, log: StoredLog) -> None:
        condition_news.upgrade_log(log)

    def in_rounds(self, seat: Seat) -> bool:
        return rounds.current(seat) is not None

    def card_facts(self, seat: Seat, cast: Cast) -> Mapping[str, CardFacts]:
        return cards.facts(seat, cast)

    def scene_tools(self, seat: Seat, cast: Cast) -> Widget:
        return cards.round_tools(seat)

    def character_tools(self, seat: Seat, character: Character) -> Widget:
        return cards.character_tools(seat, character)

    def queue(self, seat: Seat, cast: Cast) -> Sequence[Widget]:
        return panel.queue(seat, cast)

    def asks(self, seat: Seat) -> Sequence[Ask]:
        return panel.asks(seat)

    def panel(self, seat: Seat, cast: Cast) -> Widget:
        return panel.panel(seat, cast)

    def entry_tools(self, seat: Seat, entry: Entry) -> Widget:
        return panel.entry_tools(seat, entry)

    def reference(self, campaign: Campaign | None) -> Widget:
        return reference.reference(campaign)


def on_scene_over(act: Act, **_: Any) -> None:
    if act.campaign.system == ArabianPlay.key:
        advantages.refresh_everyone(act)
        tactics.lapse(act)
        rounds.end(act, quietly=True)


def on_closing_side_scene(act: Act, **_: Any) -> None:
    if act.campaign.system == ArabianPlay.key:
        tactics.lapse(act)
        rounds.end(act, quietly=True)


def on_leaving_side_scene(act: Act, seat: Seat, **_: Any) -> None:
    tactics.lapse(act, seat)
