"""What a void or a ruling would do beyond the log, so that the GM is shown it first."""

from resolution import systems
from resolution.contests import rulings
from resolution.contests.verdict import ruled_outcomes
from resolution.models import Contest
from rpgtools.campaigns.models import Entry, Seat


def of_void(seat: Seat, entry: Entry) -> str:
    if entry.voided:
        return ""
    if entry.kind == rulings.RULING.key:
        ruled = Contest.objects.get(entry=entry.target_id)
        return _said(seat, ruled, rulings.standing_outcomes(seat, ruled, without=entry))
    contest = Contest.objects.filter(entry=entry).first()
    return _said(seat, contest, None) if contest else ""


def of_ruling(seat: Seat, contest: Contest, winner: str) -> str:
    sides = list(contest.sides.values_list("character__uid", "outcome", "team"))
    before = {uid: outcome for uid, outcome, _ in sides}
    return _said(seat, contest, ruled_outcomes(before, winner, [team for *_, team in sides]))


def _said(seat: Seat, contest: Contest, outcomes: list[str] | None) -> str:
    return " ".join(systems.get(seat.campaign.system).consequences(contest, outcomes))
