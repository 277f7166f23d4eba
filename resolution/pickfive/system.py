from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from characters.pickfive import rules as build
from characters.visibility import Cast, VisibleCharacter
from resolution.cards import CardFacts
from resolution.contests.services import CONTEST
from resolution.contests.snapshots import FormData
from resolution.contests.verdict import NextStep, Preview, Verdict
from resolution.models import Contest
from resolution.pickfive import judging, old_snapshots
from resolution.pickfive.forms import GroundForm, OwnGroundForm
from resolution.pickfive.ladder import ladders
from resolution.pickfive.spec import Choices, Side, Spec, Terms, on_other_ground
from resolution.systems import PlaySystem
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Campaign, Entry, Seat
from rpgtools.text import isolated
from rpgtools.web.pages import Widget


class PickFivePlay(PlaySystem[Terms, Choices]):
    key = "pickfive"
    terms_type, choices_type = Terms, Choices
    terms_form, side_form = GroundForm, OwnGroundForm
    more_template = "resolution/pickfive/form.html#more"

    def preview(self, spec: Spec, step: NextStep) -> Preview:
        return judging.preview(spec)

    def judge(self, act: Act, spec: Spec) -> Verdict:
        return judging.verdict(spec)

    def working(self, spec: Spec, side: Side) -> str:
        standing = judging.standing(spec, side)
        return standing.working if standing.rating.ground else ""

    def describe(self, spec: Spec) -> str:
        return spec.terms.words

    def asked_together(self, spec: Spec) -> bool:
        return True

    def to_repeat(self, spec: Spec) -> Spec:
        return on_other_ground(spec, spec.terms.ground)

    def old_terms(self, data: FormData, campaign: Campaign) -> object:
        return old_snapshots.terms(data)

    def old_choices(self, data: FormData) -> object:
        return old_snapshots.choices(data)

    def published(self, act: Act, contest: Contest, verdict: Verdict) -> None:
        act.stale(GM_ONLY)  # to offer a rerun of it

    def card_facts(self, seat: Seat, cast: Cast) -> Mapping[str, CardFacts]:
        return {seen.uid: CardFacts(_card_line(seen)) for seen in cast.seen if seen.in_scene}

    def panel(self, seat: Seat, cast: Cast) -> Widget | None:
        if not seat.is_gm:
            return None
        present = [seen for seen in cast.seen if seen.in_scene]
        context = {"ladders": ladders(build.ATTRIBUTES, present, seat.campaign)}
        return Widget("resolution/pickfive/panel.html", context)

    def rerun(self, seat: Seat) -> Widget | None:
        return next((_rerun(uid) for uid, opposed in _latest(seat) if opposed), None)

    def entry_tools(self, seat: Seat, entry: Entry) -> Widget | None:
        contest = Contest.objects.filter(entry=entry, opposed=True).first()
        return _rerun(contest.uid) if contest else None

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


def _card_line(seen: VisibleCharacter) -> str:
    """Their picks, by the best slot of each: "Warfare ×2, Pattern"."""
    if not isinstance(sheet := seen.sheet, build.Sheet):
        return ""
    counts = Counter(isolated(pick.name) for pick in sheet.picks)
    picks = (name + f"\N{NO-BREAK SPACE}×{n}" * (n > 1) for name, n in counts.items())
    scale = [] if sheet.picks and sheet.scale is build.Scale.PEER else [sheet.scale.capitalize()]
    return " · ".join(filter(None, [*scale, ", ".join(picks)]))


def _rerun(uid: str) -> Widget:
    return Widget("resolution/pickfive/rerun.html", {"rerun": uid, "attributes": build.ATTRIBUTES})


@compiled
def _latest(seat: Seat) -> QuerySet[Entry, Any]:
    # From the log's end backwards, so that the time does not grow with the campaign.
    logged = Entry.objects.in_view(seat).filter(kind=CONTEST.key, voided=False).order_by("-pk")
    return logged.values_list("contest__uid", "contest__opposed")[:1]
