"""What a release stored opens whole after all later migrations."""

import json
import re

import pytest

from tests.released.freeze import HERE, log_of, row_counts, site
from tests.visitor import Visitor

KEPT = sorted(path.parent for path in HERE.glob("*/backup.zip"))


def test_something_is_kept():
    assert KEPT


@pytest.mark.parametrize("folder", KEPT, ids=lambda folder: folder.name)
def test_a_kept_site_opens_with_all_its_rows_and_secrets(folder, tmp_path):
    kept, server = json.loads((folder / "contents.json").read_text()), site(tmp_path)
    restored = server.command("restore", folder / "backup.zip")
    assert restored.returncode == 0, restored.stderr
    with server:
        now = row_counts(server)
        assert [table for table, count in kept["rows"].items() if now[table] < count] == []
        for link, log in kept["logs"].items():
            visitor = Visitor(server.port).follow(link)
            assert log_of(visitor) == log
            sheets = set(re.findall(r'"(/sheet/\w+/)', visitor.get(visitor.table).text))
            assert {visitor.get(sheet).status for sheet in sheets} == {200}
    assert server.log.read_text() == ""
