"""From a filled-in contest form to its verdict."""

from collections.abc import Sequence
from typing import cast

from characters.pickfive.rules import PickKind
from resolution.contests.draft import Draft
from resolution.contests.verdict import Preview, SideResult, Verdict
from resolution.pickfive import rules
from resolution.pickfive.forms import GroundForm, OwnGroundForm
from rpgtools.campaigns.models import Outcome
from rpgtools.text import listed


def preview(draft: Draft) -> Preview:
    sides = cast(Sequence[OwnGroundForm], draft.own)
    if not sides or not all(side.standing.rating.ground for side in sides):
        return Preview(missing="Choose an Attribute, a Power or a Holding.")
    if not draft.seat.is_gm:
        return Preview(working=sides[0].standing.working)
    if len(sides) == 1 and not draft.terms.value("result"):
        missing = "Choose an opponent, or say how it goes."
        return Preview(missing=missing, working=f"{sides[0].standing.working}. {missing}")
    judged = verdict(draft)
    return Preview(working=judged.ground, verdict=judged)


def describe(draft: Draft) -> str:
    return cast(GroundForm, draft.terms).words


def verdict(draft: Draft) -> Verdict:
    sides = cast(Sequence[OwnGroundForm], draft.sides)
    standings = [side.standing for side in sides]
    grounds = [standing.rating.ground_words for standing in standings]
    if len(sides) == 1:
        alone = SideResult(
            sides[0].character, draft.terms.value("result"), working=standings[0].working
        )
        return Verdict([alone], ground=grounds[0])

    strict = draft.campaign.pickfive_options.strict_tie_break
    judged = rules.judge(standings, strict=strict)
    places = {index: number for number, level in enumerate(judged.places, 1) for index in level}
    leading = Outcome.TIE if judged.winner is None else Outcome.WIN
    results = [
        SideResult(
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
    if any(p.kind is not PickKind.ATTRIBUTE for each in standings for p in each.rating.ground):
        why += " Contesting a Power or a Holding is a house rule."
    return Verdict(results, opposed=True, ground=_ground_words(grounds), why=why)


def _ground_words(grounds: Sequence[str]) -> str:
    if len(set(grounds)) == 1:
        return grounds[0]
    return " against ".join(grounds) if len(grounds) == 2 else listed(grounds)
