"""Arabian Knights at the table."""

from collections.abc import Sequence
from typing import Any

from characters.visibility import Cast
from resolution.arabian import advantages, demo, judging, panel, reference, rounds, stakes, tactics
from resolution.arabian.side import Roll
from resolution.arabian.terms import Terms
from resolution.contests.draft import Draft
from resolution.contests.verdict import Preview, Verdict
from resolution.demo.scripted import ScriptedCampaign
from resolution.models import Contest
from resolution.systems import PlaySystem
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import audience_of
from rpgtools.campaigns.models import Campaign, Entry, Seat
from rpgtools.web.pages import Widget


class ArabianPlay(PlaySystem):
    key = "arabian"
    terms_form = Terms
    side_form = Roll
    diceless = False

    def preview(self, draft: Draft) -> Preview:
        return judging.preview(draft)

    def judge(self, draft: Draft, act: Act) -> Verdict:
        return judging.judge(draft, act)

    def describe(self, draft: Draft) -> str:
        return judging.describe(draft)

    def needs_gm(self, draft: Draft) -> bool:
        return judging.needs_gm(draft)

    def opponent_answers(self, draft: Draft) -> bool:
        return True

    def asked_together(self, draft: Draft) -> bool:
        terms, _ = judging.parts(draft)
        return terms.opposed and not terms.must_oppose

    def published(self, act: Act, contest: Contest, verdict: Verdict) -> None:
        assert contest.entry
        audience = audience_of(contest.entry)
        advantages.spend(act, contest, verdict.facts, audience)
        tactics.grant(act, contest, verdict.facts, audience)
        rounds.note_roll(act, contest, verdict.facts, audience)
        stakes.record(act, contest, verdict.facts)

    def ruled(self, act: Act, contest: Contest) -> None:
        stakes.follow_outcomes(act, contest)

    def voided(self, act: Act, entry: Entry) -> None:
        if contest := Contest.objects.filter(entry=entry).first():
            advantages.give_back(act, contest)
            tactics.withdraw(act, contest)
            rounds.give_back(act, contest)
            stakes.withdraw(act, contest)
        elif entry.kind == tactics.FLOURISH.key:
            tactics.refund(act, entry)

    def queue(self, seat: Seat, cast: Cast) -> Sequence[Widget]:
        return panel.queue(seat, cast)

    def panel(self, seat: Seat, cast: Cast) -> Widget:
        return panel.panel(seat, cast)

    def entry_tools(self, seat: Seat, entry: Entry) -> Widget:
        return panel.entry_tools(seat, entry)

    def reference(self, campaign: Campaign | None) -> Widget:
        return reference.reference(campaign)

    def demo(self, script: ScriptedCampaign) -> None:
        demo.play(script)


def on_scene_over(act: Act, **_: Any) -> None:
    if act.campaign.system == ArabianPlay.key:
        advantages.refresh_everyone(act)
        tactics.lapse(act)
        rounds.end(act, quietly=True)
