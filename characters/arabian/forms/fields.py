"""Fields that several Arabian Knights forms share."""

import re
from hashlib import sha256
from typing import Any

from django import forms

from characters.arabian.rules.house import Lists
from characters.arabian.rules.sheet import (
    HIGHEST_RANK,
    MOST_PROPERTIES,
    NAME_LENGTH,
    Item,
    Property,
    Sheet,
    folded,
    named,
)
from rpgtools import limits
from rpgtools.text import COMMA, by_name
from rpgtools.web.forms import OneOf, Text

# Keen 2, Keen (2), Keen +2
RANKED = re.compile(r"(.+?)(?: [x×+]? ?| ?[×+(] ?)\+?([-−]?\d{1,9})\)?")


def short_id(*names: object) -> str:
    """Made from text that a user typed, and safe to use in a field's name or a button."""
    return sha256(repr(names).encode()).hexdigest()[:10]


def names_in(text: str) -> list[str]:
    return [name for part in COMMA.split(text) if (name := part.strip())]


def properties_in(text: str) -> tuple[Property, ...]:
    """Reads "Concealed 2, Poisoned". Every field that takes a property goes through this."""
    found = []
    for part in names_in(" ".join(text.replace(";", ",").split())):
        ranked = RANKED.fullmatch(part)
        name, rank = (ranked[1], int(ranked[2].replace("−", "-"))) if ranked else (part, 1)
        if not 1 <= rank <= HIGHEST_RANK:
            raise forms.ValidationError(f"A rank is 1 to {HIGHEST_RANK}; change “{part}”.")
        found.append(Property(name, rank))
    return tuple(found)


def check_names(names: list[str], most: int) -> None:
    if len(names) > most:
        raise forms.ValidationError(f"Give {most} at most; you have {len(names)}.")
    if any(len(name) > NAME_LENGTH for name in names):
        raise forms.ValidationError(f"Each name holds {NAME_LENGTH} characters at most.")
    if len(set(map(folded, names))) < len(names):
        raise forms.ValidationError("One of these is given twice; keep one.")


def _check_properties(text: str) -> None:
    check_names([each.name for each in properties_in(text)], MOST_PROPERTIES)


def why_not_add(item: Item, more: tuple[Property, ...]) -> str:
    if not more:
        return "Name the property, such as Sturdy."
    if had := next(filter(None, (named(item.properties, each.name) for each in more)), None):
        return f"{item.name} is {had.name} already; raise its rank instead."
    if len(item.properties) + len(more) > MOST_PROPERTIES:
        return f"An item has {MOST_PROPERTIES} properties at most."
    return ""


def properties_field(label: str = "Properties", **options: Any) -> Text:
    hint = "Separate them with commas. Each is rank 1 unless a number follows it."
    return Text(
        label,
        limits.MESSAGE,
        placeholder="Concealed 2, Poisoned",
        validators=[_check_properties],
        **{"help_text": hint, **options},
    )


class LinkedSpecialization(OneOf):
    """Which Specialization an item belongs to. The character's own come first."""

    def __init__(self, lists: Lists, sheet: Sheet, current: str = "") -> None:
        near = dict.fromkeys(filter(None, [*(s.name for s in sheet.specializations), current]))
        self.near = [("", "None"), *((name, name) for name in near)]
        listed = sorted(lists.all_specializations, key=by_name)
        self.far = [(name, name) for name in listed if name not in near]
        super().__init__("Linked Specialization", [*self.near, *self.far])
