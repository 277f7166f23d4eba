"""Form fields in the site's style."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html

from rpgtools import limits
from rpgtools.text import could_fit, is_blank, normalized

Options = Iterable[tuple[Any, Any]]


def with_note(label: object, note: object) -> str:
    """A chip's label, followed by a note in small print."""
    return format_html("{} <small>{}</small>", label, note)


class Text(forms.CharField):
    """One line of anything, in any script, or paragraphs when given `rows`. Optional.

    With `wraps` it is still one line, in a box where a phone shows all of it.
    """

    default_error_messages = {"required": "This can't be left empty."}

    def __init__(
        self,
        label: str,
        max_length: int = limits.NAME,
        *,
        rows: int = 0,
        wraps: bool = False,
        placeholder: str = "",
        required: bool = False,
        **options: Any,
    ) -> None:
        self.rows = rows
        attrs: dict[str, Any] = {"dir": "auto", "autocomplete": "off"}
        if placeholder:
            attrs["placeholder"] = placeholder
        if wraps:
            attrs |= {"class": "wraps", "rows": 2}
        elif rows:
            attrs["rows"] = rows
        widget = forms.Textarea(attrs) if "rows" in attrs else forms.TextInput(attrs)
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
        text = "" if is_blank(text) else normalized(text)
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

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.to_python(initial), data)  # a number may be stored


class SomeOf(forms.MultipleChoiceField):
    """A row of chips, of which any can be chosen."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = OneOf.default_error_messages

    def __init__(self, label: str, choices: Options = (), **options: Any) -> None:
        super().__init__(label=label, choices=list(choices), **{"required": False, **options})


class Explained(SomeOf):
    """Chips that each have a line, by their value, to say what they mean."""

    def __init__(self, label: str, choices: Options, meanings: Mapping[str, str]) -> None:
        super().__init__(label, choices)
        self.meanings = meanings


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
