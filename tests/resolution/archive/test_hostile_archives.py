"""Archives made to use up memory: on the way in, or whenever the campaign's pages are drawn."""

import io
import json
import tracemalloc

import pytest

from resolution.archive import bounds, spool
from resolution.archive.importing import Import
from rpgtools.refusal import Refusal
from rpgtools.web import jsonfile
from tests.resolution.archive.archives import imported, kept

HEAD = '{"format":"rpgtools-campaign","version":1,"tables":{"campaigns.part":['


def of_rows(row, count):
    return io.BytesIO((HEAD + ",".join([row] * count) + "]}}").encode())


def peak_when_refused(file):
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            Import(file)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_rows_of_countless_empty_objects_are_refused_at_the_first():
    file = of_rows('{"id":1,"x":[' + ",".join(["{}"] * 330_000) + "]}", 20)
    with pytest.raises(Refusal, match="more than 50,000 items"):
        Import(file)
    assert file.tell() <= 2_000_000


@pytest.mark.parametrize(
    ("row", "count"),
    [
        ('{"id":1,"x":[' + ",".join(["[]"] * 2_000) + "]}", 15),
        ('{"id":1,"x":"' + "x" * 40_000 + '"}', 10),
    ],
    ids=["many items", "long texts"],
)
def test_memory_does_not_grow_with_the_number_of_large_rows(row, count, monkeypatch):
    # All at a twentieth of its real size, since tracing memory is slow.
    monkeypatch.setattr(jsonfile, "PIECE", jsonfile.PIECE // 20)
    monkeypatch.setattr(spool, "BATCH_BYTES", spool.BATCH_BYTES // 20)
    monkeypatch.setattr(spool, "IN_MEMORY", spool.IN_MEMORY // 20)
    few, many = (peak_when_refused(of_rows(row, number)) for number in (count, 3 * count))
    assert many < few + 200_000


def test_a_batch_ends_at_its_size_or_its_count():
    assert [len(batch) for batch in spool.batched([b"x" * 300_000] * 5)] == [2, 2, 1]
    assert [len(batch) for batch in spool.batched([b"x"] * 1_100)] == [500, 500, 100]


def with_more(table, count, **values):
    """A kept archive, with copies of this table's last row."""
    archive = json.loads(kept("brawn"))
    rows = archive["tables"][table]
    last = rows[-1] if rows else {}
    rows += [last | values | {"id": len(rows) + n} for n in range(1, count + 1)]
    return archive


def test_too_many_characters_are_refused_before_the_database_is_touched():
    with pytest.raises(Refusal, match="a campaign has 500 of these at most"):
        imported(with_more("characters.character", 500))


def test_so_are_sheets_that_no_page_could_load(monkeypatch):
    monkeypatch.setattr(bounds, "SHEET_ROWS", 100)
    with pytest.raises(Refusal, match="In its sheets and lists, a campaign has 100 rows"):
        imported(with_more("characters.status", 100, character=1, text="Cursed"))


def test_so_is_an_entry_of_countless_parts():
    with pytest.raises(Refusal, match="its entry’s parts hold 100,000 characters at most"):
        imported(with_more("campaigns.part", 500))


def test_so_are_countless_stand_ins(monkeypatch):
    monkeypatch.setattr(bounds, "UIDS", 5)
    with pytest.raises(Refusal, match="5 different stand-ins at most"):
        imported(kept("brawn"))


def test_a_queue_of_too_many_rows_is_refused_before_it_is_loaded(db, monkeypatch):
    monkeypatch.setattr(bounds, "WAITING_ROWS", 100)
    imported(kept("brawn"))
    with pytest.raises(Refusal, match="It has more than 100 rows"):
        imported(with_more("resolution.contest", 101, progress="waiting", entry=None))


def test_so_is_a_queue_of_too_much_text(db):
    waiting = {"progress": "waiting", "entry": None, "proposal": {"x": "x" * 90_000}}
    with pytest.raises(Refusal, match="what waits for the GM holds 5,000,000 characters"):
        imported(with_more("resolution.contest", 60, **waiting))
