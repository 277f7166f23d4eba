"""Changing a campaign's settings, and telling the table."""

from typing import Any

from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.words import Words
from rpgtools.web.forms import MergingForm

SETTINGS = register(EntryKind("settings", "Settings", in_recap=False))


def change_settings(act: Act, form: MergingForm, changes: dict[str, Any]) -> None:
    if not changes:
        return
    form.store(changes)
    told = "; ".join(f"{form[name].label}: {_said(form, name, v)}" for name, v in changes.items())
    act.log(SETTINGS, Words(text=f"The GM changes the settings. {told}."))
    act.stale()


def _said(form: MergingForm, name: str, value: object) -> str:
    if isinstance(value, bool) or value is None:
        return "on" if value else "off"
    labels = {str(key): label for key, label in getattr(form.fields[name], "choices", ())}
    return str(labels.get(str(value), value))
