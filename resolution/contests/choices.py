"""The forms that a contest is made of. They are always bound, and redrawn on every change."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.utils.datastructures import MultiValueDict

from characters.models import Character
from rpgtools.campaigns.models import Campaign

Raw = dict[str, list[str]]  # form values as a browser sends them


@dataclass(frozen=True)
class Setting:
    """What a form may depend on."""

    campaign: Campaign
    by_gm: bool  # if not, the form must offer nothing secret
    contestants: Sequence[Character]  # in the order chosen; a player's own comes first
    form_id: str
    strict: bool  # a choice that is no longer on offer is an error, rather than dropped


class Choices(forms.Form):
    """Make every field optional: `Preview.missing` says what is still needed.

    Values are kept as snapshots, so name things by their words, never by a row's id.
    """

    use_required_attribute = False
    once: ClassVar[Sequence[str]] = ()  # fields that are cleared once the contest is sent

    def __init__(self, setting: Setting, raw: Raw | None, prefix: str) -> None:
        data: MultiValueDict[str, Any] = MultiValueDict()
        super().__init__(data, prefix=prefix, auto_id=f"{setting.form_id}-%s")
        self.setting, self.raw = setting, raw or {}
        self.build()
        for name, field in self.fields.items():
            data.setlist(self.add_prefix(name), self._values(name, field, fresh=raw is None))
        self.is_valid()

    def build(self) -> None:
        """Add the fields. `sent` tells what has been chosen in those that others depend on."""

    def sent(self, name: str) -> str:
        return next(iter(self.raw.get(name, ())), "")

    def value(self, name: str, default: Any = None) -> Any:
        """The clean value; the default if it is empty, invalid or not on this form."""
        value = self.cleaned_data.get(name)
        return default if value in (None, "", []) else value

    def snapshot(self, *, to_reuse: bool = False) -> Raw:
        data: Any = self.data
        names = [name for name in self.fields if not (to_reuse and name in self.once)]
        return {name: v for name in names if any(v := data.getlist(self.add_prefix(name)))}

    def _values(self, name: str, field: forms.Field, *, fresh: bool) -> list[str]:
        values = self.raw.get(name, [])
        if isinstance(field, forms.ChoiceField) and not self.setting.strict:
            values = [value for value in values if field.valid_value(value)]
        # An unticked box sends nothing, so its default holds only on a fresh form.
        box = isinstance(field, forms.BooleanField | forms.MultipleChoiceField)
        unsent = not values and (fresh or not box)
        if unsent and field.initial is not None and field.initial is not False:
            initial = field.initial if isinstance(field.initial, list) else [field.initial]
            return [str(value) for value in initial]
        return values


class TermsForm(Choices):
    """What the contest as a whole turns on, such as a difficulty."""

    def __init__(self, setting: Setting, raw: Raw | None) -> None:
        super().__init__(setting, raw, "terms")


class SideForm(Choices):
    """What one character brings to it."""

    carried: ClassVar[Sequence[str]] = ()  # what a request sets even where its player has no field

    def __init__(
        self, setting: Setting, raw: Raw | None, character: Character, terms: TermsForm
    ) -> None:
        self.character, self.terms = character, terms
        super().__init__(setting, raw, character.uid)
