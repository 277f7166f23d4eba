"""The format is a promise: whatever was written once opens for ever."""

import gzip
import json

import pytest

from resolution.archive import upgrades, verifying
from resolution.archive.spool import Spool
from rpgtools.refusal import Refusal
from tests.resolution.archive.archives import as_file, exported, imported
from tests.resolution.archive.freeze import KEPT, columns


def test_the_columns_are_those_of_the_current_version():
    kept = KEPT / f"version-{upgrades.current_version()}" / "columns.txt"
    assert columns() == kept.read_text().splitlines(), "See resolution/archive/upgrades.py."


@pytest.mark.parametrize(
    "path", sorted(KEPT.glob("*/*.json.gz")), ids=lambda path: f"{path.parent.name}-{path.name}"
)
def test_an_archive_that_was_kept_still_opens(db, path):
    archive = gzip.decompress(path.read_bytes())
    entries = json.loads(archive)["tables"]["campaigns.entry"]
    assert imported(archive).campaign.entries.count() == len(entries) > 0
    assert verifying.verify(as_file(archive)).faults == []


def test_an_older_archive_goes_through_the_steps(table, monkeypatch):
    old = json.loads(exported(table.campaign))
    for seat in old["tables"]["campaigns.seat"]:
        seat["called"] = seat.pop("name")

    def rename(tables):
        seats = tables["campaigns.seat"]
        tables["campaigns.seat"] = Spool({"name": seat.pop("called"), **seat} for seat in seats)

    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, rename])
    gm = imported(old)
    new = json.loads(exported(gm.campaign))
    assert (gm.name, new["version"]) == ("Gail", old["version"] + 1)
    assert imported(new).name == "Gail"
    with pytest.raises(Refusal, match="not those of version"):
        imported({**new, "version": old["version"]})
