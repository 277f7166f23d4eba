"""What a release stored opens whole after all later migrations."""

import json
import re
from urllib.parse import urljoin

import pytest

from tests.released.freeze import HERE, log_of, row_counts, site
from tests.visitor import Visitor

KEPT = sorted(path.parent for path in HERE.glob("*/backup.zip"))
of_the_first_release = pytest.mark.parametrize(
    "folder", [HERE / "0.1.0"], indirect=True, ids=["0.1.0"]
)


def test_something_is_kept():
    assert KEPT


@pytest.fixture(scope="module", params=KEPT, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def server(folder, tmp_path_factory):
    """This version, serving that release's backup."""
    server = site(tmp_path_factory.mktemp("released"))
    restored = server.command("restore", folder / "backup.zip")
    assert restored.returncode == 0, restored.stderr
    with server:
        server.rows = row_counts(server)  # before any visitor adds some
        yield server
    assert server.log.read_text() == ""


@of_the_first_release
def test_a_log_from_before_read_marks_starts_read(folder, server):
    for link in json.loads((folder / "contents.json").read_text())["logs"]:
        visitor = Visitor(server.port).follow(link)
        counts = json.loads(visitor.get(f"{visitor.table}unread/").text)
        assert (counts["here"], counts["others"]) == ([], {})


def test_a_kept_site_opens_with_all_its_rows_and_secrets(folder, server):
    kept = json.loads((folder / "contents.json").read_text())
    assert [table for table, count in kept["rows"].items() if server.rows[table] < count] == []
    for link, log in kept["logs"].items():
        visitor = Visitor(server.port).follow(link)
        assert log_of(visitor) == log
        sheets = set(re.findall(r'"(/sheet/\w+/)', visitor.get(visitor.table).text))
        assert {visitor.get(sheet).status for sheet in sheets} == {200}


def opens(visitor, address):
    answer = visitor.get(address)
    if moved := answer.headers["Location"]:
        return opens(visitor, urljoin(address, moved))
    return answer.status == 200


def test_a_gms_bookmarks_still_open_if_only_by_redirect(folder, server):
    for link, addresses in json.loads((folder / "pages.json").read_text()).items():
        gm = Visitor(server.port).follow(link)
        assert [address for address in addresses if not opens(gm, address)] == []


@of_the_first_release
def test_nothing_that_it_stored_expires(folder, server):
    before = row_counts(server)
    server.run(
        "from resolution import expiry; from datetime import timedelta; "
        "expiry.WEEK = expiry.MONTH = timedelta(0); expiry.expire()"
    )
    after, kept = row_counts(server), json.loads((folder / "contents.json").read_text())["rows"]
    assert after["campaigns_campaign"] == before["campaigns_campaign"]
    assert [table for table, count in kept.items() if after[table] < count] == []
