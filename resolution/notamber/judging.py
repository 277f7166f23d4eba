"""From a filled-in contest form to its verdict."""

from collections.abc import Sequence
from typing import cast

from resolution.contests.draft import Draft
from resolution.contests.verdict import Preview, SideResult, Verdict
from resolution.models import Progress
from resolution.notamber import rules
from resolution.notamber.forms import ApproachForm, Terms
from resolution.notamber.twists import Used
from rpgtools.campaigns.models import Outcome
from rpgtools.text import listed, with_minus

ALONE = {
    rules.Comparison.SUCCESS: Outcome.SUCCESS,
    rules.Comparison.FAILURE: Outcome.FAILURE,
    rules.Comparison.EVEN: Outcome.TIE,
}
OPPOSED = {**ALONE, rules.Comparison.SUCCESS: Outcome.WIN, rules.Comparison.FAILURE: Outcome.LOSS}


def preview(draft: Draft) -> Preview:
    if not draft.seat.is_gm:
        own = cast(Sequence[ApproachForm], draft.own)
        if own and own[0].number().terms:
            return Preview(working=own[0].number().working)
        return Preview(working="Tap the stat and the descriptors that fit.")
    terms, sides = _forms(draft)
    numbers = [side.number().total for side in sides]
    if terms.sure:
        working = "No numbers needed"
    elif terms.opposed:
        working = " against ".join(map(str, numbers))
    else:
        working = f"{listed(map(str, numbers))} against difficulty {terms.target().total}"
    return Preview(working=with_minus(working), verdict=verdict(draft))


def describe(draft: Draft) -> str:
    """A player's approach, unless another player would read it too."""
    first, *others = _forms(draft)[1]
    if draft.seat.is_gm or any(not side.character.is_npc for side in others):
        return ""
    return first.number().working


def verdict(draft: Draft) -> Verdict:
    terms, sides = _forms(draft)
    numbers = [side.number() for side in sides]
    places = rules.places(numbers) if terms.opposed and len(sides) > 2 else [0] * len(sides)
    if terms.sure:
        outcomes, why = [Outcome.SUCCESS] * len(sides), "Declared a success, with no numbers."
    elif terms.opposed:
        outcomes, why = [OPPOSED[each] for each in rules.against_each_other(numbers)], ""
    else:
        target = terms.target()
        outcomes = [ALONE[rules.against_difficulty(n, target, terms.options)] for n in numbers]
        why = f"{target.working}."
    results = [
        SideResult(
            side.character, outcome, place, working="" if terms.sure else _working(draft, side)
        )
        for side, outcome, place in zip(sides, outcomes, places, strict=True)
    ]
    used = {side.character.pk: _used(side, wanted=bool(terms.value("call"))) for side in sides}
    return Verdict(results, opposed=terms.opposed, why=why, facts=used)


def _forms(draft: Draft) -> tuple[Terms, Sequence[ApproachForm]]:
    return cast(Terms, draft.terms), cast(Sequence[ApproachForm], draft.sides)


def _working(draft: Draft, side: ApproachForm) -> str:
    approach, notes = side.approach(), [side.number().working]
    if approach.powers:
        notes.append(f"using {listed(approach.powers)}")
    if struck := [text for text in _claimed(draft, side) if text not in approach.descriptors]:
        notes.append(f"the GM struck {listed(struck)}")
    return "; ".join(notes)


def _claimed(draft: Draft, side: ApproachForm) -> list[str]:
    """The descriptors that the character's player put forward."""
    if side.character.is_npc or not draft.pending or draft.pending.progress != Progress.WAITING:
        return []
    sent = (row.choices for row in draft.stored if row.character_id == side.character.pk)
    return [text for choices in sent for text in choices.get("descriptors", [])]


def _used(side: ApproachForm, *, wanted: bool) -> Used:
    approach = side.approach()
    power = next(iter(approach.powers), "")
    return Used(rules.bad_stuff_used(side.sheet, approach), power, wanted)
