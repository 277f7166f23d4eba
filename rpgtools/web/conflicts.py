"""One field that two people have changed, and the choices that settle it."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from hashlib import sha256
from typing import Any, NamedTuple

from django import forms

from rpgtools.text import listed, shared_ends

QUOTED = 300  # characters; of a longer text only the changed lines are quoted
MOST_LINES = 600  # of a text that is compared line by line, which can take cubic time


class Change(NamedTuple):
    """These lines take the place of the base's, from `start` to before `end`."""

    start: int
    end: int
    lines: list[str]


class Choice(NamedTuple):
    value: str
    label: str
    outcome: Any


@dataclass(frozen=True)
class Conflict:
    field: forms.Field
    mine: Any
    theirs: Any
    base: Any = None  # what both began from

    @property
    def message(self) -> str:
        if (differences := self._their_changes()) is not None:
            return f"Meanwhile this was changed elsewhere: someone {' and '.join(differences)}"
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
            both = self._both()
            if len(both) <= getattr(self.field, "max_length", 0):
                choices.insert(0, Choice(f"both:{seen}", "Keep both", both))
        return choices

    def _both(self) -> str:
        """Each one's changes. Where both changed the same lines, it has both versions."""
        mine, theirs = _changes(self.base, self.mine), _changes(self.base, self.theirs)
        if mine is None or theirs is None:
            return _joined(self.theirs, self.mine)
        base, lines, at = self.base.split("\n"), [], 0
        for start, end in _stretches(mine + theirs):
            one, other = (_applied(base, start, end, changes) for changes in (theirs, mine))
            if base[start:end] in (one, other):
                merged = other if one == base[start:end] else one
            else:
                merged = _joined_lines(one, other)
            lines += base[at:start] + merged
            at = end
        return "\n".join(lines + base[at:])

    def _their_changes(self) -> list[str] | None:
        """Of a text that is too long to quote whole."""
        changes = _changes(self.base, self.theirs)
        if not changes or len(self.theirs) <= QUOTED:
            return None
        base = self.base.split("\n")
        written = [line for change in changes for line in change.lines if line]
        removed = [
            line for start, end, new in changes if not new for line in base[start:end] if line
        ]
        said = {"wrote": written, "took out": removed}
        return [f"{verb} “{' … '.join(each)}”" for verb, each in said.items() if each] or None


def in_words(field: forms.Field, value: Any) -> str:
    """A field's value as the form words it."""
    if isinstance(value, bool) or value is None:
        return "on" if value else "off"
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    values = value if isinstance(value, list) else [value]
    return listed(labels.get(str(each), str(each)) for each in values)


def _changes(base: Any, text: Any) -> list[Change] | None:
    """None unless both are texts that are short enough to compare."""
    if not (isinstance(base, str) and isinstance(text, str)):
        return None
    old, new = base.split("\n"), text.split("\n")
    if max(len(old), len(new)) > MOST_LINES:
        return None
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [Change(i, j, new[k:m]) for step, i, j, k, m in steps if step != "equal"]


def _stretches(changes: list[Change]) -> list[tuple[int, int]]:
    """The base's lines that they change. Changes that overlap, or add at one place, make one."""
    found: list[tuple[int, int]] = []
    for start, end, _ in sorted(changes):
        if found and (start < found[-1][1] or (start, end) == found[-1]):
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found


def _applied(base: list[str], start: int, end: int, changes: list[Change]) -> list[str]:
    """One stretch of the base, with those of the changes that belong to it."""
    lines, at = [], start
    for change in changes:
        if change[:2] == (start, end) or (change.start < end and start < change.end):
            lines += base[at : change.start] + change.lines
            at = change.end
    return lines + base[at:end]


def _joined(first: str, second: str) -> str:
    return "\n".join(_joined_lines(first.split("\n"), second.split("\n")))


def _joined_lines(one: list[str], other: list[str]) -> list[str]:
    """Every line of both. Those that both begin or end with come once."""
    start, end = shared_ends(one, other)
    return one[: len(one) - end] + other[start:]
