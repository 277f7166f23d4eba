"""Notes that release 0.1.0 kept on a character go to its seat, or to the GMs if it has none.

An NPC's two boxes become one.
"""

import gzip
import json
import sqlite3
import zipfile
from contextlib import closing

from characters import notes
from tests.released.freeze import HERE, site
from tests.resolution.archive.archives import imported
from tests.resolution.archive.freeze import KEPT

FIRST_PC = "SELECT MIN(id) FROM characters_character WHERE NOT is_npc"
LONG = "x" * 20_000  # the most that either of an NPC's two boxes held


def test_in_an_archive(db):
    archive = json.loads(gzip.decompress((KEPT / "version-1/pickfive.json.gz").read_bytes()))
    cast = archive["tables"]["characters.character"]
    for row in cast:
        row["notes"] = f"On {row['name']}"
        row["gm_notes"] = LONG
    next(row for row in cast if row.get("seat"))["seat"] = None
    gm = imported(archive)
    characters = gm.campaign.characters.all()
    assert {(c.is_npc, bool(c.seat)) for c in characters} == {(1, 0), (0, 0), (0, 1)}
    for npc in characters.filter(is_npc=True):
        assert (notes.of(npc, gm), npc.notes) == (f"On {npc.name}\n\n{LONG}", "")
    for character in characters.filter(is_npc=False):
        assert character.gm_notes == LONG
        assert notes.of(character, character.seat or gm) == f"On {character.name}"
        assert notes.of(character, gm) == ("" if character.seat else f"On {character.name}")


def test_in_a_database(tmp_path):
    server = site(tmp_path)
    server.data_dir.mkdir(exist_ok=True)
    (server.data_dir / "secret-key").write_text("a site without one is refused")
    path = server.data_dir / "rpgtools.sqlite3"
    path.write_bytes(zipfile.Path(HERE / "0.1.0/backup.zip", "database").read_bytes())
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE characters_character SET notes = 'On ' || name")
        old.execute("UPDATE characters_character SET gm_notes = ?", [LONG])
        pcs = "SELECT id, seat_id, notes FROM characters_character WHERE NOT is_npc"
        old.execute(f"UPDATE characters_character SET seat_id = NULL WHERE id = ({FIRST_PC})")
        before = old.execute(pcs).fetchall()
    upgraded = server.command("campaigns")
    assert upgraded.returncode == 0, upgraded.stderr
    with closing(sqlite3.connect(path)) as now:
        moved = set(now.execute("SELECT character_id, seat_id, text FROM characters_playernote"))
        left = set(now.execute("SELECT id, NULL, notes FROM characters_character WHERE notes > ''"))
        npcs = now.execute(
            "SELECT name, gm_notes FROM characters_character WHERE is_npc"
        ).fetchall()
    assert npcs
    assert [text for _, text in npcs] == [f"On {name}\n\n{LONG}" for name, _ in npcs]
    assert moved
    assert left
    assert moved | left == set(before)
