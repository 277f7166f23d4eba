from collections.abc import Sequence
from typing import cast as narrow

from characters.pickfive import rules as build
from characters.seeing import Cast
from resolution.contests.draft import Draft
from resolution.contests.verbs import CONTEST
from resolution.contests.verdict import Preview, Showing, Verdict
from resolution.demo.stage import Stage
from resolution.models import Contest
from resolution.pickfive import demo, rules
from resolution.pickfive.forms import GroundForm, OwnGroundForm
from resolution.pickfive.ladder import ladders
from resolution.systems import PlaySystem
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Campaign, Entry, Outcome, Seat
from rpgtools.campaigns.words import GM_ONLY
from rpgtools.pages import Widget
from rpgtools.text import listed


class PickFivePlay(PlaySystem):
    key = "pickfive"
    terms_form = GroundForm
    side_form = OwnGroundForm

    def preview(self, draft: Draft) -> Preview:
        sides = narrow(Sequence[OwnGroundForm], draft.own)
        if not sides or not all(side.standing.rating.ground for side in sides):
            return Preview(missing="Choose an Attribute, a Power or a Holding.")
        if not draft.seat.is_gm:
            return Preview(working=sides[0].standing.working)
        if len(sides) == 1 and not draft.terms.value("result"):
            missing = "Choose an opponent, or say how it goes."
            return Preview(missing=missing, working=f"{sides[0].standing.working}. {missing}")
        verdict = _verdict(draft)
        return Preview(working=verdict.ground, verdict=verdict)

    def judge(self, draft: Draft, act: Act) -> Verdict:
        return _verdict(draft)

    def describe(self, draft: Draft) -> str:
        return narrow(GroundForm, draft.terms).words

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

    def demo(self, stage: Stage) -> None:
        demo.play(stage)


def _verdict(draft: Draft) -> Verdict:
    sides = narrow(Sequence[OwnGroundForm], draft.sides)
    standings = [side.standing for side in sides]
    grounds = [standing.rating.ground_words for standing in standings]
    if len(sides) == 1:
        alone = Showing(
            sides[0].character, draft.terms.value("result"), working=standings[0].working
        )
        return Verdict([alone], ground=grounds[0])

    strict = draft.campaign.pickfive_options.strict_tie_break
    judged = rules.judge(standings, strict=strict)
    places = {index: number for number, level in enumerate(judged.places, 1) for index in level}
    leading = Outcome.TIE if judged.winner is None else Outcome.WIN
    showings = [
        Showing(
            side.character,
            leading if places[index] == 1 else Outcome.LOSS,
            place=places[index],
            working=side.standing.working,
        )
        for index, side in enumerate(sides)
    ]
    why = judged.reason
    if strict and not judged.step:
        why += " The tie-break is strict."
    if any(p.kind is not build.Kind.ATTRIBUTE for each in standings for p in each.rating.ground):
        why += " Contesting a Power or a Holding is a house rule."
    return Verdict(showings, opposed=True, ground=_ground_words(grounds), why=why)


def _ground_words(grounds: Sequence[str]) -> str:
    if len(set(grounds)) == 1:
        return grounds[0]
    return " against ".join(grounds) if len(grounds) == 2 else listed(grounds)


def _latest_from_a_player(seat: Seat) -> str:
    """The latest contest's id, if it came by the queue and so is not in the GM's own form."""
    # From the log's end backwards, so that the time does not grow with the campaign.
    logged = Entry.objects.visible_to(seat).filter(kind=CONTEST.key, voided=False).order_by("-pk")
    columns = (f"contest__{name}" for name in ("uid", "opposed", "request", "author__is_gm"))
    for uid, opposed, request, by_gm in logged.values_list(*columns)[:1]:
        if opposed and (request or not by_gm):
            return str(uid)
    return ""
