"""How much an archive may hold of what pages load whole. All are far above real play.

The log is read a page at a time, so it has no bound but the file's, and one on each entry.
"""

from array import array
from typing import Any

from characters.models import Character
from resolution.archive.tables import Table
from resolution.archive.upgrades import Tables
from rpgtools import limits
from rpgtools.refusal import Refusal

ROWS = {
    "campaigns.seat": 5_000,  # with those who have left
    "campaigns.gamesession": 20_000,
    "resolution.seed": 100_000,
    "characters.formername": 20_000,
    "notebook.page": 20_000,
    "notebook.pagereader": 200_000,
    "notebook.oldname": 100_000,
}
SHEET_ROWS = 100_000  # of all the characters and the campaign's lists together
SHEET_BYTES = 40_000_000
UIDS = 250_000  # different stand-ins
SNAPSHOT = 100_000  # characters
ENTRY = 100_000  # characters in all its parts, counting their markup as below
SEQUELS = 1_000  # entries that follow from one
PART, FACE, BADGE = 200, 20, 20
WAITING_ROWS = 20_000  # that one seat's table loads, besides the sheets
WAITING_TEXT = 5_000_000  # characters, in the open contests or in the open notes


def check_counts(tables: list[Table], given: Tables) -> None:
    for name, most in {**ROWS, Character._meta.label_lower: limits.CHARACTERS}.items():
        if len(given[name]) > most:
            raise Refusal(f"In {name}: a campaign has {most:,} of these at most.")
    sheets = [given[table.name] for table in tables if _is_of_sheets(table)]
    if sum(map(len, sheets)) > SHEET_ROWS or sum(rows.size for rows in sheets) > SHEET_BYTES:
        raise Refusal(
            f"In its sheets and lists, a campaign has {SHEET_ROWS:,} rows and "
            f"{SHEET_BYTES // 10**6} MB at most."
        )


def _is_of_sheets(table: Table) -> bool:
    """Versions and pictures are read a few at a time."""
    return table.model.__module__.startswith("characters.") and not table.is_bulky


class EntrySizes:
    """Adds up each entry's parts, which may come in any order."""

    def __init__(self, entries: int) -> None:
        self.sizes = array("I", [0]) * entries

    def fits(self, entry_index: int, words: dict[str, Any]) -> bool:
        faces = words["dice"]["faces"] if "dice" in words else ()
        size = PART + FACE * len(faces) + BADGE * len(words.get("badges", ()))
        size += sum(len(str(value)) for value in words.values())
        self.sizes[entry_index] += size
        return self.sizes[entry_index] <= ENTRY
