"""What the three contest forms have in common."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from characters import moves as saved_moves
from characters.models import Character
from characters.visibility import Cast
from resolution import systems
from resolution.contests import moves
from resolution.contests.previews import preview
from resolution.contests.snapshots import FormData
from resolution.contests.spec import AnySpec, Contestant
from resolution.contests.system_forms import (
    TERMS,
    FormContext,
    RedrawnForm,
    SideForm,
    TermsForm,
    as_form_data,
)
from resolution.contests.verdict import Preview
from resolution.models import Contest, Team
from rpgtools import limits
from rpgtools.campaigns.audiences import Audience, only
from rpgtools.campaigns.forms import audience_fields, audience_problem, chosen_audience
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.web.forms import Text, Toggle

MOVE_GONE = "It has been deleted."


class ContestForm(RedrawnForm):
    """The fields that every system has, with that system's own forms for the terms and sides."""

    terms_form: TermsForm[Any] | None = None
    side_forms: Sequence[SideForm[Any, Any]] = ()
    spec: AnySpec
    audience_problem = ""

    def __init__(
        self,
        seat: Seat,
        cast: Cast,
        data: FormData,
        characters: Sequence[Character],
        *,
        teams: Sequence[int] = (),
        waiting: Contest | None = None,
        strict: bool = False,
    ) -> None:
        self.seat, self.cast, self.play = seat, cast, systems.get(seat.campaign.system)
        form_id = f"contest-{waiting.uid}" if waiting else "contest"
        teams = teams or [Team.ALONE] * len(characters)
        super().__init__(FormContext(seat, characters, teams, form_id, strict, bool(waiting)), data)

    @property
    def parts(self) -> list[RedrawnForm]:
        return [self, *([self.terms_form] if self.terms_form else []), *self.side_forms]

    @property
    def first_error(self) -> str:
        """In what was typed or tapped. The rules' own objections are in the preview."""
        found = (error for part in self.parts for each in part.errors.values() for error in each)
        return str(next(found, ""))

    @cached_property
    def preview(self) -> Preview:
        """Also puts what it has to say of each side on that side's form."""
        shown = preview(self.spec)
        for form in self.side_forms:
            form.outlook = shown.outlooks.get(form.character, "")
            for bad in shown.bad_choices:
                if bad.character == form.character:
                    form.add_error(bad.field if bad.field in form.fields else None, bad.message)
        return shown

    def notices(self) -> list[str]:
        """What this seat should know before pressing the button."""
        return []

    def as_posted(self) -> dict[str, list[str]]:
        """What a browser would send from this form as it is drawn."""
        data: list[Any] = [part.data for part in self.parts]
        return {name: values for each in data for name, values in each.lists() if values}

    def add_goal(self, label: str = "Your goal") -> None:
        self.fields["goal"] = Text(
            label,
            limits.LINE,
            placeholder="Your goal: what do you want from it?" if not self.seat.is_gm else "",
        )

    def add_audience(self) -> None:
        readers = self.sent_values.get("readers", [])
        chosen = self.seat, self.cast.seats, self.sent("audience"), readers
        self.fields.update(audience_fields(*chosen))
        self.audience_problem = audience_problem(*chosen)
        self.fields["blind"] = Toggle("Blind: only the GM sees the result")

    def clean(self) -> None:
        # A form that is drawn for the first time offers the whole table. One that is sent must say.
        if self.audience_problem and (self.context.strict or self.sent("audience")):
            self.errors.pop("audience", None)
            self.add_error("audience", self.audience_problem)

    def read_audience(self) -> Audience:
        kind, readers = self.value("audience"), self.value("readers", [])
        if kind == AudienceKind.CHOSEN and not readers:
            return only(self.seat, *(character.seat for character in self.context.characters))
        return chosen_audience(self.seat, self.cast.seats, kind, readers)

    def read_terms(self) -> Any:
        self.terms_form = self.play.terms_form(self.context, self.sent_values)
        return self.terms_form.terms()

    def read_own_sides(self, spec: AnySpec) -> AnySpec:
        """The spec, with the choices that this seat has made on its side forms."""
        chosen = self._read_sides(spec)
        if (rules := self.play.moves) is None:
            return chosen
        saved_moves.preload(form.character for form in self.side_forms)
        tapped = {form.character: form.sent("move") for form in self.side_forms}
        moved, unfit = self._after_moves(rules, chosen)
        if moved != chosen:
            self._fill_in(chosen, moved)
            chosen = self._read_sides(
                replace(spec, terms=self.read_terms()) if self.terms_form else spec
            )
        for form, side in zip(self.side_forms, chosen.own, strict=True):
            form.offers = moves.on_offer(rules, chosen, side, tapped[form.character])
            if why := unfit.get(form.character):
                form.add_error(None, why)
        return chosen

    def _after_moves(
        self, rules: moves.MoveRules, spec: AnySpec
    ) -> tuple[AnySpec, dict[Character, str]]:
        """With each move that has just been tapped, and why any of those can't be made."""
        unfit = {}
        for form in self.side_forms:
            character, uid, move = form.character, form.sent("move"), form.opening_move()
            if uid and uid != form.sent("move_drawn"):
                move = next((m.choices for m in saved_moves.of(character) if m.uid == uid), None)
                if why := rules.facts(character, move).unfit if move else MOVE_GONE:
                    unfit[character] = f"That move no longer fits. {why}"
                    continue
            if move:
                spec = rules.applied(spec, moves.side_of(spec, character), move)
        return spec, unfit

    def _fill_in(self, before: AnySpec, after: AnySpec) -> None:
        """Change only what differs, so that whatever else has been typed stays as it is."""
        was, now = (terms_data(spec) | sides_data(spec, spec.own) for spec in (before, after))
        parts = self.parts[1:]
        theirs = tuple(f"{part.prefix}-" for part in parts)
        drawn = {name: values for part in parts for name, values in part.as_drawn().items()}
        changed = {name: values for name, values in now.items() if values != was.get(name)}
        rest = {name: v for name, v in self.sent_values.items() if not name.startswith(theirs)}
        self.sent_values = rest | now | drawn | changed

    def _read_sides(self, spec: AnySpec) -> AnySpec:
        self.side_forms = [
            self.play.side_form(self.context, self.sent_values, side, spec.terms)
            for side in spec.own
        ]
        chosen = {form.character: form.choices() for form in self.side_forms}
        sides = (replace(s, choices=chosen.get(s.character, s.choices)) for s in spec.sides)
        return replace(spec, sides=tuple(sides))

    def new_side(self, character: Character) -> Contestant[Any]:
        return Contestant(character, self.play.choices_type())


def data_showing(spec: AnySpec, **more: Any) -> dict[str, list[str]]:
    """The values of the fields that the GM's form and a player's share, for this spec."""
    readers = spec.audience.seats
    others = [seat.uid for seat in readers if seat.active and seat != spec.seat]
    audience = AudienceKind.GM if readers and not others else spec.audience.kind
    audience = AudienceKind.TABLE if spec.audience.is_everyone else audience
    shared = {"title": spec.title, "goal": spec.goal, "blind": spec.blind}
    return {
        **as_form_data({**shared, "audience": audience, "readers": others, **more}),
        **terms_data(spec),
        **sides_data(spec, spec.own),
    }


def terms_data(spec: AnySpec) -> dict[str, list[str]]:
    form = systems.get(spec.campaign.system).terms_form
    return as_form_data(form.field_values(spec.terms, spec.campaign), TERMS)


def sides_data(spec: AnySpec, sides: Sequence[Contestant[Any]]) -> dict[str, list[str]]:
    form = systems.get(spec.campaign.system).side_form
    each = (as_form_data(form.field_values(side.choices), side.character.uid) for side in sides)
    return {name: values for data in each for name, values in data.items()}
