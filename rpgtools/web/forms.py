"""Form fields in the site's style, and the form that merges two people's edits."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Self

from django import forms
from django.db.models import Model
from django.utils.html import format_html

from rpgtools import limits
from rpgtools.text import could_fit, normalized

Options = Iterable[tuple[Any, Any]]


def with_note(label: object, note: object) -> str:
    """A chip's label, followed by a note in small print."""
    return format_html("{} <small>{}</small>", label, note)


class Text(forms.CharField):
    """One line of anything, in any script, or paragraphs when given `rows`. Optional."""

    default_error_messages = {"required": "This can't be left empty."}

    def __init__(
        self,
        label: str,
        max_length: int = limits.NAME,
        *,
        rows: int = 0,
        placeholder: str = "",
        required: bool = False,
        **options: Any,
    ) -> None:
        self.rows = rows
        attrs: dict[str, Any] = {"dir": "auto", "autocomplete": "off"}
        if placeholder:
            attrs["placeholder"] = placeholder
        widget = forms.Textarea({**attrs, "rows": rows}) if rows else forms.TextInput(attrs)
        super().__init__(
            label=label, max_length=max_length, required=required, widget=widget, **options
        )
        self.error_messages["max_length"] = (
            "This holds %(limit_value)d characters at most; you have %(show_value)d."
        )
        self.widget.attrs.pop("maxlength")  # a browser would silently cut pasted text

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        if self.max_length and not could_fit(text, self.max_length):
            sizes = {"limit_value": self.max_length, "show_value": len(text)}
            raise forms.ValidationError(self.error_messages["max_length"], "max_length", sizes)
        text = normalized(text)
        return "\n".join(text.splitlines()) if self.rows else " ".join(text.split())


class OneOf(forms.ChoiceField):
    """A row of chips, of which one can be chosen. Optional."""

    widget = forms.RadioSelect
    default_error_messages = {
        "required": "Choose one.",
        "invalid_choice": "That choice is not on offer now; choose again.",
    }

    def __init__(self, label: str, choices: Options = (), **options: Any) -> None:
        super().__init__(label=label, choices=list(choices), **{"required": False, **options})


class SomeOf(forms.MultipleChoiceField):
    """A row of chips, of which any can be chosen."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = OneOf.default_error_messages

    def __init__(self, label: str, choices: Options = (), **options: Any) -> None:
        super().__init__(label=label, choices=list(choices), **{"required": False, **options})


class Toggle(forms.BooleanField):
    """A single chip, on or off."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label=label, required=False, **options)


class Stepper(forms.IntegerField):
    """A whole number between − and + buttons. Optional: left empty, it cleans to None."""

    def __init__(self, label: str, low: int, high: int, **options: Any) -> None:
        rule = f"Give a whole number from {low} to {high}."
        super().__init__(
            label=label,
            min_value=low,
            max_value=high,
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value", "required"), rule),
            **{"required": False, **options},
        )


class MergingForm(forms.Form):
    """Saves only what this person changed, so that two open copies never undo each other.

    The page carries the values that it was drawn with (`base`). A field that only the other
    copy changed is left alone. If both changed it, nothing is saved and both texts are shown.
    Fields that `stored` does not name are scratch space for a button, and are never saved.
    """

    use_required_attribute = False
    row: Model  # where the default `stored` and `store` keep the fields

    def __init__(self, data: Mapping[str, Any] | None = None, *, row: Model | None = None) -> None:
        super().__init__(data)
        if row is not None:
            self.row = row
        self.build()
        self.theirs = self.stored()
        self.initial = dict(self.theirs)
        self.base = json.dumps(self.theirs, ensure_ascii=False)

    def build(self) -> None:
        """Add the fields that depend on what is being edited."""

    def stored(self) -> dict[str, Any]:
        """What the database holds now, by field name, in values that JSON can carry."""
        return {name: getattr(self.row, name) for name in self.fields}

    def store(self, changes: dict[str, Any]) -> None:
        for name, value in changes.items():
            setattr(self.row, name, value)
        self.row.save(update_fields=list(changes))

    def changes(self) -> dict[str, Any]:
        """The valid edits that were made on this page. Conflicts become field errors."""
        self.is_valid()
        changes, drawn_with = {}, self._drawn_with()
        for name in self.theirs:
            base = drawn_with.get(name)
            if name not in drawn_with or not self._edited(name, base):
                self.errors.pop(name, None)
            elif name in self.cleaned_data:
                mine, theirs = self.cleaned_data[name], self.theirs[name]
                if isinstance(mine, list) and isinstance(base, list):
                    kept = [value for value in theirs if value in mine or value not in base]
                    changes[name] = kept + [v for v in mine if v not in base and v not in kept]
                elif theirs in (base, mine):
                    changes[name] = mine
                else:
                    self.add_error(
                        name,
                        f"Meanwhile this was changed elsewhere to “{theirs}”. Yours is not "
                        "saved yet: merge the two here, or carry on to keep yours.",
                    )
        return changes

    def merge(self) -> dict[str, Any]:
        if changes := self.changes():
            self.store(changes)
        return changes

    def after(self, sent: "MergingForm", *, keep_scratch: bool = True) -> Self:
        """This fresh form, also showing what `sent` could not save, and why."""
        self.cleaned_data = {}
        for name in self.fields.keys() & sent.fields.keys():
            scratch = name not in self.theirs and sent.add_prefix(name) in sent.data
            if name in sent.errors or (scratch and keep_scratch):
                self.initial[name] = sent[name].data
        for name, errors in sent.errors.items():
            self.add_error(name if name in self.fields else None, list(errors))
        return self

    def _drawn_with(self) -> dict[str, Any]:
        try:
            base = json.loads(self.data.get("base", ""))
        except (ValueError, RecursionError):
            base = None
        if isinstance(base, dict):
            return base
        # Not sent from our page: take just the fields that are there.
        return {name: v for name, v in self.theirs.items() if self.add_prefix(name) in self.data}

    def _edited(self, name: str, base: Any) -> bool:
        field = self.fields[name]
        if field.widget.value_omitted_from_data(self.data, {}, self.add_prefix(name)):
            return False
        if isinstance(field, forms.MultipleChoiceField) and not isinstance(base, list):
            return True
        return field.has_changed(base, self[name].data)
