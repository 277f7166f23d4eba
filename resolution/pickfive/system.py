from characters.pickfive import rules as build
from characters.visibility import Cast
from resolution.contests.actions import CONTEST
from resolution.contests.draft import Draft
from resolution.contests.verdict import Preview, Verdict
from resolution.demo.scripted import ScriptedCampaign
from resolution.models import Contest
from resolution.pickfive import demo, judging
from resolution.pickfive.forms import GroundForm, OwnGroundForm
from resolution.pickfive.ladder import ladders
from resolution.systems import PlaySystem
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Campaign, Entry, Seat
from rpgtools.web.pages import Widget


class PickFivePlay(PlaySystem):
    key = "pickfive"
    terms_form = GroundForm
    side_form = OwnGroundForm

    def preview(self, draft: Draft) -> Preview:
        return judging.preview(draft)

    def judge(self, draft: Draft, act: Act) -> Verdict:
        return judging.verdict(draft)

    def describe(self, draft: Draft) -> str:
        return judging.describe(draft)

    def asked_together(self, draft: Draft) -> bool:
        return True

    def published(self, act: Act, contest: Contest, verdict: Verdict) -> None:
        act.stale(GM_ONLY)  # the panel offers to rerun the latest contest

    def panel(self, seat: Seat, cast: Cast) -> Widget | None:
        if not seat.is_gm:
            return None
        present = [seen for seen in cast.seen if seen.in_scene]
        context = {
            "ladders": ladders(build.ATTRIBUTES, present, seat.campaign),
            "rerun": _latest_from_a_player(seat),
            "attributes": build.ATTRIBUTES,
        }
        return Widget("resolution/pickfive/panel.html", context)

    def entry_tools(self, seat: Seat, entry: Entry) -> Widget | None:
        contest = Contest.objects.filter(entry=entry, opposed=True).first()
        context = {"rerun": contest and contest.uid, "attributes": build.ATTRIBUTES}
        return Widget("resolution/pickfive/rerun.html", context) if contest else None

    def reference(self, campaign: Campaign | None) -> Widget:
        context = {
            "rules": build,
            "scales": list(build.Scale),
            "weights": list(build.WEIGHTS.items()),
            "campaign": campaign,
            "strict": bool(campaign and campaign.pickfive_options.strict_tie_break),
            "open_sheets": bool(campaign and campaign.open_sheets),
        }
        return Widget("resolution/pickfive/reference.html", context)

    def demo(self, script: ScriptedCampaign) -> None:
        demo.play(script)


def _latest_from_a_player(seat: Seat) -> str:
    """The latest contest's id, if it came by the queue and so is not in the GM's own form."""
    # From the log's end backwards, so that the time does not grow with the campaign.
    logged = Entry.objects.visible_to(seat).filter(kind=CONTEST.key, voided=False).order_by("-pk")
    columns = (f"contest__{name}" for name in ("uid", "opposed", "request", "author__is_gm"))
    for uid, opposed, request, by_gm in logged.values_list(*columns)[:1]:
        if opposed and (request or not by_gm):
            return str(uid)
    return ""
