"""Changing a campaign's settings, and telling the table."""

from typing import Any

from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.words import Words
from rpgtools.web.conflicts import in_words
from rpgtools.web.merging import MergingForm

SETTINGS = register(EntryKind("settings", "Settings", in_recap=False))


def change_settings(act: Act, form: MergingForm, changes: dict[str, Any]) -> None:
    if not changes:
        return
    form.store(changes)
    fields = ((form.fields[name], value) for name, value in changes.items())
    told = "; ".join(f"{field.label}: {in_words(field, value)}" for field, value in fields)
    act.log(SETTINGS, Words(text=f"The GM changes the settings. {told}."))
    act.stale()
