"""From a contest to its verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from characters.notamber.store import options, sheet_of
from resolution.contests.verdict import BadChoice, Preview, SideResult, Verdict
from resolution.notamber import rules
from resolution.notamber.spec import Side, Spec, is_opposed
from resolution.notamber.twists import Used
from rpgtools.campaigns.models import Outcome
from rpgtools.text import listed

ALONE = {
    rules.Comparison.SUCCESS: Outcome.SUCCESS,
    rules.Comparison.FAILURE: Outcome.FAILURE,
    rules.Comparison.EVEN: Outcome.TIE,
}
OPPOSED = {**ALONE, rules.Comparison.SUCCESS: Outcome.WIN, rules.Comparison.FAILURE: Outcome.LOSS}
SIDES = "Each side’s highest number stands for it, and the others are help to weigh (house rule)."


def number(side: Side) -> rules.Number:
    """By their own sheet and choices alone."""
    return rules.to_beat(rules.number(sheet_of(side.character), side.choices))


def _numbers(spec: Spec) -> list[rules.Number]:
    """Each side's, less the tools, time and help of its opponents."""
    helped = spec.teams if is_opposed(spec) else ()
    numbers = []
    for side in spec.sides:
        opponents = (other for team in helped if side not in team for other in team)
        easings = [each for other in opponents for each in other.choices.easings]
        numbers.append(rules.to_beat(number(side), easings))
    return numbers


def _best(spec: Spec, numbers: list[rules.Number]) -> list[rules.Number]:
    return [rules.standing_for([numbers[index] for index in team]) for team in spec.team_indexes]


def _set_under_more(spec: Spec) -> list[str]:
    chosen = [side.choices for side in spec.own]
    more = {
        "help": spec.by_gm and (spec.terms.easings or any(each.easings for each in chosen)),
        "tactics": spec.by_gm and any(each.adjustments for each in chosen),
        "fewer descriptors": any(each.applying is not None for each in chosen),
    }
    return [name for name, is_set in more.items() if is_set]


def working(side: Side) -> str:
    """By their own sheet and choices alone, with the powers that they use."""
    used = [power for power in side.choices.powers if power in sheet_of(side.character).powers]
    return number(side).working + (f"; using {listed(used)}" if used else "")


def preview(spec: Spec) -> Preview:
    shown = replace(_numbers_preview(spec), more=_set_under_more(spec), folds_why=True)
    return shown if is_opposed(spec) else replace(shown, missing_to_ask=spec.why_not_ask_each)


def _numbers_preview(spec: Spec) -> Preview:
    bad = [choice for side in spec.own for choice in _not_on_the_sheet(side)]
    if not spec.by_gm:
        # The GM's adjustments to a request are told with its result, and not before.
        own = number(replace(spec.own[0], choices=replace(spec.own[0].choices, adjustments=())))
        said = own.working if own.terms else "Tap the stat and the descriptors that fit."
        return Preview(working=said, bad_choices=bad)
    numbers = _numbers(spec)
    totals = {c: str(each.total) for c, each in zip(spec.characters, numbers, strict=True)}
    if is_opposed(spec):
        said = " against ".join(str(best.total) for best in _best(spec, numbers))
    elif target := _target(spec):
        said = f"{listed(totals.values())} against difficulty {target.total}"
    else:
        return Preview(working="No numbers needed", bad_choices=bad, verdict=verdict(spec))
    shown = Preview(working=said, bad_choices=bad, outlooks=totals, verdict=verdict(spec))
    if blank := [str(side.character) for team in _teams_with_nothing(spec) for side in team]:
        everyone = "each side" if is_opposed(spec) else "each of them"
        who = everyone if 2 < len(blank) == len(spec.sides) else listed(blank)
        return replace(shown, premature=f"Tap what applies to {who}.")
    return shown


def describe(spec: Spec) -> str:
    """A player's approach, unless another player would read it too."""
    first, *others = spec.sides
    if spec.by_gm or any(not side.character.is_npc for side in others):
        return ""
    return number(first).working


def verdict(spec: Spec) -> Verdict:
    numbers, opposed, target = _numbers(spec), is_opposed(spec), _target(spec)
    teams = spec.team_indexes
    ranked = opposed and len(teams) == len(numbers) > 2
    places = rules.places(numbers) if ranked else [0] * len(numbers)
    if opposed:
        results_by_team = zip(teams, rules.against_each_other(_best(spec, numbers)), strict=True)
        shared = {index: OPPOSED[result] for team, result in results_by_team for index in team}
        outcomes = [shared[index] for index in range(len(numbers))]
        allied = len(teams) < len(numbers)
        why = SIDES if allied else ""
    elif target:
        chosen = options(spec.campaign)
        outcomes = [ALONE[rules.against_difficulty(each, target, chosen)] for each in numbers]
        why = f"{target.working}."
    else:
        outcomes, why = [Outcome.SUCCESS] * len(numbers), "Declared a success, with no numbers."
    compared = opposed or target is not None
    results = [
        SideResult(side.character, outcome, place, working=_told(side, own) if compared else "")
        for side, own, outcome, place in zip(spec.sides, numbers, outcomes, places, strict=True)
    ]
    used = {side.character.pk: _used(side, wanted=spec.terms.call_twist) for side in spec.sides}
    return Verdict(results, opposed=opposed, why=why, facts=used)


def _target(spec: Spec) -> rules.Number | None:
    if spec.terms.difficulty is None:
        return None
    return rules.to_beat(rules.difficulty(spec.terms.difficulty, spec.terms.easings))


def _teams_with_nothing(spec: Spec) -> list[Sequence[Side]]:
    """One ally's number stands for a side, but against a difficulty each needs their own."""
    teams = spec.teams if is_opposed(spec) else [[side] for side in spec.sides]
    return [team for team in teams if all(map(_nothing_is_chosen, team))]


def _nothing_is_chosen(side: Side) -> bool:
    unticked = rules.nothing_applies(sheet_of(side.character), side.choices)
    return unticked and not side.choices.adjustments


def _not_on_the_sheet(side: Side) -> Iterator[BadChoice]:
    sheet, approach = sheet_of(side.character), side.choices
    for field, chosen, written in (
        ("descriptors", approach.descriptors, sheet.all_descriptors),
        ("powers", approach.powers, sheet.powers),
    ):
        for text in (text for text in chosen if text not in written):
            yield BadChoice(side.character, f"“{text}” is not on {side.character}’s sheet.", field)


def _told(side: Side, own: rules.Number) -> str:
    """The working, with the powers used and any descriptor that the GM refused."""
    approach, notes = side.choices, [own.working]
    if approach.powers:
        notes.append(f"using {listed(approach.powers)}")
    claimed = side.proposed.descriptors if side.proposed else ()
    unused = set(sheet_of(side.character).all_descriptors) - set(approach.descriptors)
    if struck := [text for text in claimed if text in unused]:
        notes.append(f"the GM struck {listed(struck)}")
    return "; ".join(notes)


def _used(side: Side, *, wanted: bool) -> Used:
    bad_stuff = rules.bad_stuff_used(sheet_of(side.character), side.choices)
    return Used(bad_stuff, next(iter(side.choices.powers), ""), wanted)
