"""What a system's contest forms build on. They turn a browser's input into typed values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from django import forms
from django.utils.datastructures import MultiValueDict

from characters.models import Character
from resolution.contests.moves import Offer
from resolution.contests.snapshots import FormData, first, with_prefix
from resolution.contests.spec import ChoicesT, Contestant, TermsT
from resolution.models import Team
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.web.forms import Text

TERMS = "terms"  # the prefix of the terms' form; each side's is its character's id


@dataclass(frozen=True)
class FormContext:
    """What a form may depend on."""

    seat: Seat
    characters: Sequence[Character]  # those who act come first, as does a player's own
    teams: Sequence[int]  # the team of each
    form_id: str
    strict: bool  # a choice that is no longer on offer is an error, rather than dropped
    waiting: bool = False  # it answers or settles a contest that was sent earlier

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def by_gm(self) -> bool:
        """If not, the form must offer nothing secret."""
        return self.seat.is_gm

    @property
    def together(self) -> bool:
        """Several act, and nobody opposes them."""
        return len(self.teams) > 1 and set(self.teams) == {Team.ACTING}


def as_form_data(values: Mapping[str, Any], prefix: str = "") -> dict[str, list[str]]:
    """Fields' values as a browser sends them."""
    start, data = f"{prefix}-" if prefix else "", {}
    for name, value in values.items():
        listed = value if isinstance(value, list | tuple) else [value]
        sent = (each for each in listed if each is not None and each is not False)
        data[start + name] = ["on" if each is True else str(each) for each in sent]
    return data


class RedrawnForm(forms.Form):
    """Always bound, and drawn again on every change, since one choice brings up others.

    Make every field optional: `Preview.missing` says what is still needed.
    """

    use_required_attribute = False

    def __init__(self, context: FormContext, data: FormData, prefix: str = "") -> None:
        bound: MultiValueDict[str, Any] = MultiValueDict()
        super().__init__(bound, prefix=prefix, auto_id=f"{context.form_id}-%s")
        self.context = context
        self.markers: list[str] = []
        self.sent_values = with_prefix(data, prefix) if prefix else dict(data)
        self.build()
        for name, field in self.fields.items():
            bound.setlist(self.add_prefix(name), self._bound_values(name, field))
        self.is_valid()

    def build(self) -> None:
        """Add the fields. `sent` tells what has been chosen in those that others depend on."""

    def sent(self, name: str) -> str:
        return first(self.sent_values, name)

    def value(self, name: str, default: Any = None) -> Any:
        """The clean value; the default if it is empty, invalid or not on this form."""
        value = self.cleaned_data.get(name)
        return default if value in (None, "", []) else value

    def forget_unless(self, purpose: str, names: Iterable[str], marker: str = "purpose") -> None:
        """Empty these fields if they were chosen for another purpose.

        The template must draw the hidden field `marker`.
        """
        if self.sent(marker) not in ("", purpose):
            for name in names:
                self.sent_values.pop(name, None)
        self.sent_values[marker] = [purpose]
        self.fields[marker] = forms.CharField(required=False)
        self.markers.append(marker)

    def as_drawn(self) -> dict[str, list[str]]:
        """Its fields' values, less the markers, so that any of them can be changed at once."""
        names = (self.add_prefix(name) for name in self.fields if name not in self.markers)
        data: Any = self.data
        return {name: data.getlist(name) for name in names}

    def _bound_values(self, name: str, field: forms.Field) -> list[str]:
        values = self.sent_values.get(name, [])
        if isinstance(field, forms.ChoiceField) and not self.context.strict:
            values = [value for value in values if field.valid_value(value)]
        return values or ([] if field.initial is None else [str(field.initial)])


class TermsForm(RedrawnForm, Generic[TermsT]):
    """What the contest as a whole turns on."""

    def __init__(self, context: FormContext, data: FormData) -> None:
        super().__init__(context, data, TERMS)

    def terms(self) -> TermsT:
        raise NotImplementedError

    @classmethod
    def field_values(cls, terms: TermsT, campaign: Campaign) -> Mapping[str, Any]:
        """The opposite of `terms`: what its fields hold when they show these."""
        raise NotImplementedError


class SideForm(RedrawnForm, Generic[TermsT, ChoicesT]):
    """What one character brings to it."""

    outlook = ""  # for the template, from `Preview.outlooks`
    offers: Sequence[Offer] = ()  # their saved moves that suit this contest

    def __init__(
        self, context: FormContext, data: FormData, side: Contestant[ChoicesT], terms: TermsT
    ) -> None:
        self.character, self.team, self.terms = side.character, side.team, terms
        self.given = side.choices  # by the GM's request, or else the defaults
        super().__init__(context, data, side.character.uid)

    def ask_for_move_name(self) -> None:
        """For the `build` of a system that has saved moves."""
        self.fields["move_name"] = Text("Save these choices as a move", placeholder="Its name")

    def opening_move(self) -> Any:
        """A move to fill the form in with, although nobody has tapped it."""
        return None

    @property
    def chosen_move(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.chosen), None)

    def choices(self) -> ChoicesT:
        """Whatever this form has no field for stays as it was `given`."""
        raise NotImplementedError

    @classmethod
    def field_values(cls, choices: ChoicesT) -> Mapping[str, Any]:
        """The opposite of `choices`: what its fields hold when they show these."""
        raise NotImplementedError
