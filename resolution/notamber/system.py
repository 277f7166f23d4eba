from collections.abc import Sequence

from characters.notamber import rules as sheet_rules
from characters.notamber import store
from characters.visibility import Cast
from resolution.contests.draft import Draft
from resolution.contests.verdict import Preview, Verdict
from resolution.demo.scripted import ScriptedCampaign
from resolution.models import Contest
from resolution.notamber import demo, judging, panel, rules, twists
from resolution.notamber.forms import ApproachForm, Terms
from resolution.systems import PlaySystem
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Campaign, Entry, Seat
from rpgtools.text import signed
from rpgtools.web.pages import Widget


class NotAmberPlay(PlaySystem):
    key = "notamber"
    terms_form = Terms
    side_form = ApproachForm
    asks_goal = True

    def preview(self, draft: Draft) -> Preview:
        return judging.preview(draft)

    def judge(self, draft: Draft, act: Act) -> Verdict:
        return judging.verdict(draft)

    def describe(self, draft: Draft) -> str:
        return judging.describe(draft)

    def opponent_answers(self, draft: Draft) -> bool:
        return True

    def asked_together(self, draft: Draft) -> bool:
        assert isinstance(draft.terms, Terms)
        return draft.terms.opposed

    def published(self, act: Act, contest: Contest, verdict: Verdict) -> None:
        twists.follow_contest(act, contest, verdict.facts)

    def ruled(self, act: Act, contest: Contest) -> None:
        twists.follow_ruling(act, contest)

    def voided(self, act: Act, entry: Entry) -> None:
        twists.follow_void(act, entry)

    def queue(self, seat: Seat, cast: Cast) -> Sequence[Widget]:
        return panel.queue(seat, cast)

    def panel(self, seat: Seat, cast: Cast) -> Widget | None:
        if not seat.is_gm:
            return None
        context = {
            "party": cast.party,
            "stats": list(sheet_rules.Stat),
            "tiers": sheet_rules.tier_scale(),
        }
        return Widget("resolution/notamber/grid.html", context)

    def entry_tools(self, seat: Seat, entry: Entry) -> Widget | None:
        return panel.entry_tools(seat, entry)

    def reference(self, campaign: Campaign | None) -> Widget:
        options = store.options(campaign)
        context = {
            "in_campaign": campaign is not None,
            "options": options,
            "usual_points": sheet_rules.POINTS,
            "floor": sheet_rules.STARTING_STAT,
            "stats": list(sheet_rules.Stat),
            "descriptor_count": sheet_rules.DESCRIPTORS,
            "descriptor_totals": sheet_rules.Sheet().descriptor_totals,
            "tiers": sheet_rules.tier_scale(),
            "difficulties": rules.DIFFICULTIES.items(),
            "twists": [
                (signed(total), name, rules.twist_ninths(total))
                for total, name in rules.TWISTS.items()
            ],
        }
        return Widget("resolution/notamber/reference.html", context)

    def demo(self, script: ScriptedCampaign) -> None:
        demo.play(script)
