"""Notes that release 0.1.0 kept on a character go to its seat, or to the GMs if it has none."""

import gzip
import json
import sqlite3
import zipfile
from contextlib import closing

from characters import notes
from tests.released.freeze import HERE, site
from tests.resolution.archive.archives import imported
from tests.resolution.archive.freeze import KEPT


def test_in_an_archive(db):
    archive = json.loads(gzip.decompress((KEPT / "version-1/pickfive.json.gz").read_bytes()))
    cast = archive["tables"]["characters.character"]
    for row in cast:
        row["notes"] = f"On {row['name']}"
    next(row for row in cast if row.get("seat"))["seat"] = None
    gm = imported(archive)
    characters = gm.campaign.characters.all()
    assert {(c.is_npc, bool(c.seat)) for c in characters} == {(1, 0), (0, 0), (0, 1)}
    for character in characters:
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
        before = old.execute("SELECT id, seat_id, notes FROM characters_character").fetchall()
    upgraded = server.command("campaigns")
    assert upgraded.returncode == 0, upgraded.stderr
    with closing(sqlite3.connect(path)) as now:
        moved = set(now.execute("SELECT character_id, seat_id, text FROM characters_playernote"))
        left = set(now.execute("SELECT id, NULL, notes FROM characters_character WHERE notes > ''"))
    assert moved
    assert left
    assert moved | left == set(before)
