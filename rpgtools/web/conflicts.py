"""One field that two people have changed, and the choices that settle it."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from django import forms

from rpgtools.text import listed


class Choice(NamedTuple):
    value: str
    label: str
    outcome: Any


@dataclass(frozen=True)
class Conflict:
    field: forms.Field
    mine: Any
    theirs: Any

    @property
    def message(self) -> str:
        return f"Meanwhile this was changed elsewhere to “{in_words(self.field, self.theirs)}”"

    @property
    def choices(self) -> list[Choice]:
        # A choice names the other value, so that it cannot overwrite a later one unseen.
        seen = sha256(ascii(self.theirs).encode()).hexdigest()[:12]
        choices = [
            Choice(f"mine:{seen}", "Keep mine", self.mine),
            Choice(f"theirs:{seen}", "Use theirs", self.theirs),
        ]
        if isinstance(self.field.widget, forms.Textarea) and self.mine and self.theirs:
            both = _joined(self.theirs, self.mine)
            if len(both) <= getattr(self.field, "max_length", 0):
                choices.insert(0, Choice(f"both:{seen}", "Keep both", both))
        return choices


def in_words(field: forms.Field, value: Any) -> str:
    """A field's value as the form words it."""
    if isinstance(value, bool) or value is None:
        return "on" if value else "off"
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    values = value if isinstance(value, list) else [value]
    return listed(labels.get(str(each), str(each)) for each in values)


def _joined(first: str, second: str) -> str:
    """Every line of both. Those that both begin or end with come once."""
    one, other = first.split("\n"), second.split("\n")
    start = _alike(one, other)
    end = _alike(one[start:][::-1], other[start:][::-1])
    return "\n".join(one[: len(one) - end] + other[start:])


def _alike(one: list[str], other: list[str]) -> int:
    """How many lines both begin with."""
    return sum(takewhile(bool, map(eq, one, other)))
