from collections.abc import Mapping, Sequence
from dataclasses import replace

from characters.notamber import rules as sheet_rules
from characters.notamber import store
from characters.visibility import Cast
from resolution.cards import CardFacts
from resolution.contests.snapshots import FormData
from resolution.contests.verdict import NextStep, Preview, Verdict
from resolution.models import Contest
from resolution.notamber import judging, old_snapshots, panel, rules, twists
from resolution.notamber.forms import ApproachForm, OppositionForm
from resolution.notamber.moves import ApproachMoves
from resolution.notamber.rules import Approach
from resolution.notamber.spec import Side, Spec, Terms, is_opposed
from resolution.systems import Ask, PlaySystem
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Campaign, Entry, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.text import signed
from rpgtools.web.pages import Widget


class NotAmberPlay(PlaySystem[Terms, Approach]):
    key = "notamber"
    terms_type, choices_type = Terms, Approach
    terms_form, side_form = OppositionForm, ApproachForm
    more_template = "resolution/notamber/form.html#more"
    moves = ApproachMoves()
    asks_goal = True
    opponent_answers = True

    def preview(self, spec: Spec, step: NextStep) -> Preview:
        return judging.preview(spec)

    def judge(self, act: Act, spec: Spec) -> Verdict:
        return judging.verdict(spec)

    def working(self, spec: Spec, side: Side) -> str:
        return judging.working(side)

    def describe(self, spec: Spec) -> str:
        return judging.describe(spec)

    def is_opposed(self, spec: Spec) -> bool:
        return is_opposed(spec)

    def asked_together(self, spec: Spec) -> bool:
        return is_opposed(spec)

    def to_repeat(self, spec: Spec) -> Spec:
        sides = (
            Side(side.character, replace(side.choices, adjustments=(), easings=()), side.team)
            for side in spec.sides
        )
        terms = replace(spec.terms, easings=(), call_twist=False)
        return replace(spec, sides=tuple(sides), terms=terms)

    def next_attempt(self, spec: Spec) -> Spec:
        """With nothing ticked, since a second stat would be added to the first and lower it."""
        sides = (Side(side.character, self.choices_type(), side.team) for side in spec.sides)
        return replace(self.to_repeat(spec), sides=tuple(sides))

    def old_terms(self, data: FormData, campaign: Campaign) -> object:
        return old_snapshots.terms(data)

    def old_choices(self, data: FormData) -> object:
        return old_snapshots.choices(data)

    def published(self, act: Act, contest: Contest, verdict: Verdict) -> None:
        twists.follow_contest(act, contest, verdict.facts)

    def ruled(self, act: Act, contest: Contest) -> None:
        twists.follow_ruling(act, contest)

    def voided(self, act: Act, entry: Entry) -> None:
        twists.follow_void(act, entry)

    def retold(self, entries: list[VisibleEntry]) -> list[VisibleEntry]:
        return twists.retold(entries)

    def card_facts(self, seat: Seat, cast: Cast) -> Mapping[str, CardFacts]:
        return {seen.uid: CardFacts(_card_line(seen.sheet)) for seen in cast.seen if seen.in_scene}

    def queue(self, seat: Seat, cast: Cast) -> Sequence[Widget]:
        return panel.queue(seat, cast)

    def asks(self, seat: Seat) -> Sequence[Ask]:
        return panel.asks(seat)

    def panel(self, seat: Seat, cast: Cast) -> Widget | None:
        if not seat.is_gm:
            return None
        context = {"party": cast.party, "tiers": sheet_rules.tier_scale()}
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


def _card_line(sheet: object) -> str:
    if not isinstance(sheet, sheet_rules.Sheet):
        return ""
    facts = [] if sheet.tier is None else [f"Tier {sheet.tier}"]
    if sheet.counts_by_tier:
        facts.append(f"{sum(sheet.bonuses)} at their job")
    scores = (f"{stat.label}{n}".replace(" ", "\N{NO-BREAK SPACE}") for stat, n in sheet.scores)
    return " · ".join(filter(None, [*facts, ", ".join(scores)]))
