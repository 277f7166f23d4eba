"""What differs between two sheet files, in words."""

from collections.abc import Mapping
from typing import Any

from characters import systems
from characters.files import sheet_file
from rpgtools.refusal import Refusal
from rpgtools.text import shorten

File = Mapping[str, Any]

LONGEST = 120  # characters of one value


def between(system: str, before: File, after: File, *, with_notes: bool = False) -> list[str]:
    """Versions from release 0.1.0 hold notes, without saying whose: show those to GMs only."""
    try:
        old, new = (_facts(system, file, with_notes) for file in (before, after))
    except (Refusal, ValueError):  # an imported archive may have been edited
        return ["This version or the one before it can’t be read."]
    lines = []
    for label in old | new:
        was, now = (shorten(facts.get(label, ""), LONGEST) for facts in (old, new))
        if label not in old:
            lines.append(f"{label} added: {now}" if before else f"{label}: {now}")
        elif label not in new:
            lines.append(f"{label} removed: {was}")
        elif old[label] != new[label]:
            lines.append(f"{label}: {was} → {now}")
    return lines


def _facts(system: str, file: File, with_notes: bool) -> dict[str, str]:
    if not file:
        return {}
    envelope, keys = sheet_file.split(file)
    facts = {
        "Name": envelope.name,
        "Concept": envelope.concept,
        "Known for": envelope.known_for,
        "Description": envelope.description,
        "Notes": envelope.notes if with_notes else "",
        **systems.get(system).facts(keys),
    }
    return {label: fact for label, fact in facts.items() if fact}
