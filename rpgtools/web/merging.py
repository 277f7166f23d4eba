"""The form that merges two people's edits. static/js/edits.js is the browser's half."""

import json
from collections.abc import Mapping
from typing import Any, Self

from django import forms
from django.db.models import Model
from django.utils.datastructures import MultiValueDict

from rpgtools.web.conflicts import Conflict
from rpgtools.web.pages import json_object

MOST_TRIED = 4  # values for one field, which is as many as a page sends


class MergingForm(forms.Form):
    """Saves only what this person changed, so that two open copies never undo each other.

    The page sends the values that its edits began from (`base`), and those that it has `tried` to
    save since. A field that only the other copy changed is left alone. If both changed it, it is
    a conflict until the person chooses what to keep. Bind the form under the action's lock.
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
        self.began_from = dict(self.theirs)
        self.conflicts: dict[str, Conflict] = {}
        self.unsaved: set[str] = set()

    @property
    def base(self) -> str:
        by_name = {self.add_prefix(name): value for name, value in self.began_from.items()}
        return json.dumps(by_name, ensure_ascii=False)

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
        self.began_from = self._sent_base()
        changes: dict[str, Any] = {}
        for name in self.theirs:
            if name not in self.began_from or not self._edited(name):
                self.errors.pop(name, None)
            elif name in self.cleaned_data:
                changes |= self._merged(name)
        self.unsaved = set(changes)
        return changes

    def merge(self) -> dict[str, Any]:
        if changes := self.changes():
            self.store(changes)
        self.unsaved = set()
        return changes

    def after(self, sent: "MergingForm", *, keep_scratch: bool = True) -> Self:
        """This fresh form, also showing what `sent` has not saved, and why."""
        self.cleaned_data = {}
        for name in self.fields.keys() & sent.fields.keys():
            scratch = name not in self.theirs and sent.add_prefix(name) in sent.data
            if name in sent.errors or name in sent.unsaved or (scratch and keep_scratch):
                self.initial[name] = sent[name].data
                if name in sent.began_from:
                    self.began_from[name] = sent.began_from[name]
        for name, errors in sent.errors.items():
            self.add_error(name if name in self.fields else None, list(errors))
        self.conflicts = sent.conflicts
        return self

    def _merged(self, name: str) -> dict[str, Any]:
        base, mine, theirs = self.began_from[name], self.cleaned_data[name], self.theirs[name]
        if isinstance(mine, list) and isinstance(base, list):
            kept = [value for value in theirs if value in mine or value not in base]
            return {name: kept + [v for v in mine if v not in base and v not in kept]}
        if theirs not in (base, mine):
            conflict = Conflict(self.fields[name], mine, theirs, base)
            outcomes = {choice.value: choice.outcome for choice in conflict.choices}
            chosen = self.data.get(f"{self.add_prefix(name)}-keep")
            if chosen not in outcomes:
                self.conflicts[name] = conflict
                self.add_error(name, conflict.message)
                return {}
            mine = self.cleaned_data[name] = outcomes[chosen]
        self.began_from[name] = theirs
        return {} if mine == theirs else {name: mine}

    def _sent_base(self) -> dict[str, Any]:
        sent, tried = (json_object(self.data.get(name, "")) for name in ("base", "tried"))
        base: dict[str, Any] = {}
        for name, theirs in self.theirs.items():
            key = self.add_prefix(name)
            if sent is None:  # not sent from our page: take just the fields that are there
                base |= {name: theirs} if key in self.data else {}
            elif key in sent:
                base[name] = theirs if self._is_own(name, (tried or {}).get(key)) else sent[key]
        return base

    def _is_own(self, name: str, tried: Any) -> bool:
        """Whether what is stored is this page's own, from a save whose reply it has not seen."""
        field = self.fields[name]
        for values in tried[:MOST_TRIED] if isinstance(tried, list) else ():
            if isinstance(values, list):
                data = MultiValueDict({name: [str(value) for value in values]} if values else {})
                value = field.widget.value_from_datadict(data, MultiValueDict(), name)
                if not field.has_changed(self.theirs[name], value):
                    return True
        return False

    def _edited(self, name: str) -> bool:
        field, base = self.fields[name], self.began_from[name]
        if field.widget.value_omitted_from_data(self.data, {}, self.add_prefix(name)):
            return False
        if isinstance(field, forms.MultipleChoiceField) and not isinstance(base, list):
            return True
        return field.has_changed(base, self[name].data)
