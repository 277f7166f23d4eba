"""The history as CSV: one row an entry, oldest first."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import tzinfo
from typing import Any

from resolution.dice.fudge import face_names, has_signs
from resolution.history.names import Known, by_subject, known_characters, stretches
from resolution.history.searching import Search
from resolution.posts.kinds import POST
from resolution.posts.reading import post_of
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.text import without_isolates

BOM = "\ufeff"  # without it, Excel reads the file in the local code page
FORMULA = ("=", "+", "-", "@")
COLUMNS = (
    "Game session", "Scene", "Kind", "Logged by", "Seen by", "Void", "Characters", "Title",
    "Result", "Dice", "Text", "Working", "Entry", "Set aside",
)  # fmt: skip


def lines(search: Search, zone: tzinfo) -> Iterator[str]:
    characters = by_subject(known_characters(search.seat))
    yield BOM + _written([[f"Time ({zone})", *COLUMNS]])
    for batch in search.batches():
        yield _written(
            [
                f"{entry.created.astimezone(zone):%Y-%m-%d %H:%M:%S}",
                str(stretch.session),
                str(stretch.scene or ""),
                *_cells(entry, characters),
            ]
            for stretch in stretches(search.seat, batch)
            for entry in stretch.entries
        )


def _cells(entry: VisibleEntry, characters: Mapping[str, Known]) -> list[str]:
    parts = entry.parts
    texts, set_aside = [p["text"] for p in parts], _column((p, p["set_aside"]) for p in parts)
    title = " — ".join(text for p in parts if p["title"] for text in (p["title"], p["who"]) if text)
    if entry.kind is POST and (post := post_of(entry)).markdown:
        texts, set_aside = [post.text], post.first_text
        title = f"{post.who} ({post.change})" if post.change else post.who
    named = dict.fromkeys(characters[p["subject"]] for p in parts if p["subject"] in characters)
    return [
        entry.kind.label,
        entry.author_name,
        entry.secrecy or "The whole table",
        "Void" if entry.voided else "",
        "; ".join(known.name for known in named),
        title,
        _column((p, ", ".join(filter(None, [p["verdict"], *p["badges"]]))) for p in parts),
        _column((p, _faces(p["dice"])) for p in parts if p["dice"]),
        "\n".join(filter(None, texts)),
        _column((p, p["footnote"]) for p in parts),
        entry.uid,
        set_aside,
    ]


def _column(texts: Iterable[tuple[Mapping[str, Any], str]]) -> str:
    """One line for each part, starting with whose it is."""
    return "\n".join(
        f"{part['who']}: {text}" if part["who"] and not part["title"] else text
        for part, text in texts
        if text
    )


def _faces(throw: Mapping[str, Any]) -> str:
    """The faces, after the kind of die. That prefix also stops a spreadsheet reading a date."""
    faces = " ".join(face_names(throw))
    kind = "Fudge" if has_signs(throw) else f"d{throw['sides']}"
    return f"{kind}{'' if throw.get('seed') else ', typed in'}: {faces}"


def _written(rows: Iterable[Iterable[str]]) -> str:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    return file.getvalue()


def _as_text(cell: str) -> str:
    cell = without_isolates(cell)  # unseen, they would keep a name from matching a typed one
    # Spreadsheets skip leading spaces, and East Asian ones accept full-width signs.
    first = unicodedata.normalize("NFKC", cell.lstrip()[:1])
    return f"'{cell}" if first in FORMULA else cell
