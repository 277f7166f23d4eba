"""An archive that was ever written must open in every later release.

When a migration changes an archived table, make the same change to older archives here, then run
`python -m tests.resolution.archive.freeze`. Extend the last step until its version is released;
after that, add a step. For example:

    add_columns(tables, "campaigns.scene", summary="")
    change_rows(tables, "campaigns.seat", lambda seat: {"label": seat.pop("name"), **seat})

A new table needs no line here: its model says `Archived(since=2)`. Like a migration, a step sees
plain rows that nothing has checked yet, may name a system's tables, and must not use the models.
"""

from collections.abc import Callable
from itertools import islice
from typing import Any

from characters.files.lenient import word
from resolution.archive.spool import Spool

Row = dict[str, Any]
Tables = dict[str, Spool]

RELEASED = 2  # the latest version that a release has written; its step and files never change


def to_version_2(tables: Tables) -> None:
    """A contest's snapshots may now be any JSON object, which those of version 1 already are."""
    _give_notes_to_players(tables)
    add_columns(tables, "characters.character", awaits_contest=False)
    add_columns(tables, "characters.sheetversion", restored_from=None)
    add_columns(tables, "characters.character", name_number=1, alias_number=1)
    add_columns(tables, "resolution.side", team=0)
    add_columns(tables, "arabian_sheets.campaignrules", attacks_need_gm=False)
    _mark_fleshed_out(tables)
    add_columns(tables, "characters.character", description="", alias_description="")
    change_rows(tables, "characters.character", _with_one_box_of_notes)
    add_columns(tables, "campaigns.scene", is_side=False, closed=False, shared=False)
    add_columns(tables, "campaigns.entry", scope="table")
    add_columns(tables, "resolution.contest", side_scene=None, scope="table")
    add_columns(tables, "arabian_play.round", side_scene=None)


def _mark_fleshed_out(tables: Tables) -> None:
    """In version 1, only the written descriptors counted for a NotAmber NPC who had any."""
    phrases = islice(tables.get("notamber_sheets.phrase", ()), 100_000)  # no archive may hold more
    written = {
        _id(row.get("character")) for row in phrases if word(str(row.get("kind"))) == "descriptor"
    }

    def marked(build: Row) -> Row:
        is_npc = build.get("tier") is not None
        return build | {"fleshed_out": is_npc and _id(build.get("character")) in written}

    change_rows(tables, "notamber_sheets.build", marked)


def _with_one_box_of_notes(character: Row) -> Row:
    """An NPC's two texts become one. Anything that is no text is left for the reader to refuse."""
    texts = [character.get("notes"), character.get("gm_notes")]
    is_npc = word(str(character.get("is_npc"))) in ("true", "1", "1.0")
    if not is_npc or not all(isinstance(text, str) for text in texts):
        return character
    return character | {"notes": "", "gm_notes": "\n\n".join(filter(None, texts))}


def _id(value: Any) -> str:
    """The same for 3, 3.0 and "3", as the reader will take them."""
    return str(value).strip().removesuffix(".0")[:20]


def _give_notes_to_players(tables: Tables) -> None:
    """Notes go to the character's seat. Where it has none they stay, as the GMs'."""
    cast = tables.get("characters.character", Spool())
    noted = (row for row in cast if row.get("seat") is not None and row["notes"])
    tables["characters.playernote"] = Spool(
        {"id": number, "character": row["id"], "seat": row["seat"], "text": row["notes"]}
        for number, row in enumerate(noted, 1)
    )
    change_rows(
        tables,
        "characters.character",
        lambda row: row if row.get("seat") is None else row | {"notes": ""},
    )


STEPS: list[Callable[[Tables], None]] = [to_version_2]


def current_version() -> int:
    return len(STEPS) + 1


def upgrade(tables: Tables, version: int) -> None:
    for step in STEPS[version - 1 :]:
        step(tables)


def change_rows(tables: Tables, table: str, change: Callable[[Row], Row], /) -> None:
    """It does nothing to an archive without that table, such as one of another system."""
    if table in tables:
        tables[table] = Spool(map(change, tables[table]))


def add_columns(tables: Tables, table: str, /, **values: Any) -> None:
    change_rows(tables, table, lambda row: row | values)
