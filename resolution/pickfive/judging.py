"""From a contest to its verdict."""

from collections.abc import Sequence
from dataclasses import replace

from characters.pickfive.rules import PickKind
from characters.pickfive.store import sheet_of
from resolution.contests.verdict import BadChoice, Preview, SideResult, Verdict
from resolution.pickfive import rules
from resolution.pickfive.spec import Side, Spec
from rpgtools.campaigns.models import Outcome
from rpgtools.text import listed


def standing(spec: Spec, side: Side) -> rules.Standing:
    ground = side.choices.ground or spec.terms.ground
    brought = rules.standing(str(side.character), sheet_of(side.character), ground)
    return rules.without_scale(brought) if spec.terms.without_scale else brought


def preview(spec: Spec) -> Preview:
    more = {
        "pooled": len(spec.terms.ground) > 1 and not spec.answering,
        "other ground": any(side.choices.ground for side in spec.own) and spec.terms.ground,
    }
    return replace(_preview(spec), more=[name for name, is_set in more.items() if is_set])


def _preview(spec: Spec) -> Preview:
    own = {side.character: standing(spec, side) for side in spec.own}
    outlooks = {character: each.rating.ground_words for character, each in own.items()}
    if not all(outlooks.values()):
        return Preview(missing="Choose an Attribute, a Power or a Holding.", outlooks=outlooks)
    working = own[spec.own[0].character].working
    if not spec.by_gm:
        bad = [] if spec.answering else _lost_holdings(spec)
        return Preview(
            working=working, bad_choices=bad, outlooks=outlooks if spec.answering else {}
        )
    alone = len(spec.teams) == 1
    if alone and not spec.terms.result:
        missing = "Choose an opponent, or say how it goes."
        return Preview(
            missing=missing,
            working=f"{working}. {missing}" if len(own) == 1 else missing,
            outlooks=outlooks,
        )
    judged = verdict(spec)
    # The reason may be out of sight below the form, and this line never is.
    warning = " · scale changes the result" if not alone and _what_scale_changes(spec) else ""
    return Preview(working=judged.ground + warning, outlooks=outlooks, verdict=judged)


def _lost_holdings(spec: Spec) -> list[BadChoice]:
    """A player's last attempt may name a Holding that has been relabelled or removed since."""
    character = spec.characters[0]
    held = {pick.key for pick in sheet_of(character).picks}
    return [
        BadChoice(character, f"“{pick.name}” is not on {character}’s list.")
        for pick in spec.terms.ground
        if pick.kind is PickKind.HOLDING and pick.key not in held
    ]


def verdict(spec: Spec) -> Verdict:
    standings = [standing(spec, side) for side in spec.sides]
    grounds = [each.rating.ground_words for each in standings]
    teams = spec.team_indexes
    if len(teams) == 1:
        assert spec.terms.result
        told = zip(spec.characters, standings, strict=True)
        results = [SideResult(c, spec.terms.result, working=each.working) for c, each in told]
        return Verdict(results, ground=listed(dict.fromkeys(grounds)))

    strict = spec.campaign.pickfive_options.strict_tie_break
    best = rules.champions(standings, teams, strict=strict)
    judged = rules.judge(best, strict=strict)
    levels = enumerate(judged.places, 1)
    places = {index: number for number, level in levels for team in level for index in teams[team]}
    leading = Outcome.TIE if judged.winner is None else Outcome.WIN
    allied = len(teams) < len(standings)
    results = [
        SideResult(
            character,
            leading if places[index] == 1 else Outcome.LOSS,
            place=0 if allied else places[index],
            working=standings[index].working,
        )
        for index, character in enumerate(spec.characters)
    ]
    why = judged.reason
    if allied:
        why += " Each side’s best stands for it (house rule)."
    if strict and not judged.step:
        why += " The tie-break is strict."
    if spec.terms.without_scale:
        why += " Scale is left out."
    elif changed := _what_scale_changes(spec):
        why += f" {changed}"
    if any(p.kind is not PickKind.ATTRIBUTE for each in standings for p in each.rating.ground):
        why += " Contesting a Power or a Holding is a house rule."
    # Everyone's ground is named, so that it does not tell who stood for a side.
    by_team = [listed(dict.fromkeys(grounds[index] for index in team)) for team in teams]
    return Verdict(results, opposed=True, ground=_ground_words(by_team), why=why)


def _what_scale_changes(spec: Spec) -> str:
    standings = [standing(spec, side) for side in spec.sides]
    strict = spec.campaign.pickfive_options.strict_tie_break
    return rules.what_scale_changes(standings, strict=strict, teams=spec.team_indexes)


def _ground_words(grounds: Sequence[str]) -> str:
    if len(set(grounds)) == 1:
        return grounds[0]
    return " against ".join(grounds) if len(grounds) == 2 else listed(grounds)
