"""Whether a result is good news or bad, which depends on who reads it."""

from collections.abc import Iterable

from rpgtools.campaigns.models import Outcome
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.campaigns.words import ShownPart

GOOD, BAD, TIE = "good", "bad", "tie"  # classes in the page; a result that is none has no colour
TONES: dict[str, str] = {
    Outcome.SUCCESS: GOOD,
    Outcome.WIN: GOOD,
    Outcome.FAILURE: BAD,
    Outcome.LOSS: BAD,
    Outcome.TIE: TIE,
}


def tone(outcomes: Iterable[str]) -> str:
    """From the outcomes of those whom the reader backs. If they differ, it has no colour."""
    tones = {TONES.get(outcome, "") for outcome in outcomes}
    return tones.pop() if len(tones) == 1 else ""


def own_outcomes(entry: VisibleEntry) -> set[str]:
    """How it stands for the reader's own characters."""
    return {part["outcome"] for part in entry.parts if part["outcome"] and entry.is_own(part)}


def tone_of(entry: VisibleEntry, part: ShownPart) -> str:
    """For one part's verdict. A reader backs their own characters, and otherwise the party."""
    if entry.voided:
        return ""
    if part["subject"] or part["outcome"]:  # it tells of one side alone
        return tone([part["tone"]] if part["player"] is not None else [])
    party = {p["outcome"] for p in entry.parts if p["outcome"] and p["player"] is not None}
    return tone(own_outcomes(entry) or party)
