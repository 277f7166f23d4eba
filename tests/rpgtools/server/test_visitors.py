"""What one visitor can send to the real server, or fail to read from it, at no cost to others."""

import http.client
import json
import re
import socket
import sqlite3
import time
from contextlib import closing

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from rpgtools.web import downloads, throttles
from tests.pictures import noise, opened, saved, upload
from tests.server import Server, own_database
from tests.visitor import PATIENCE, Visitor

PASSPHRASE = "open sesame"

LONG_LOG = """
import json
from resolution.posts.services import say
from rpgtools.campaigns.acts import acting_as
from tests.factories import CampaignFactory, gm_of

gm = gm_of(CampaignFactory(name="Long"))
with acting_as(gm) as act:
    for _ in range({entries}):
        say(act, "word " * {words})
print(json.dumps(gm.link_path), flush=True)
"""

# A snapshot that is still open shows on SQLite as a log that can't be emptied.
HELD = """
from django.db import connection
with connection.cursor() as cursor:
    if connection.vendor == "sqlite":
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    else:
        cursor.execute(
            "SELECT COUNT(*) FROM pg_stat_activity "
            "WHERE datname = current_database() AND state = 'idle in transaction'"
        )
    print(cursor.fetchone()[0])
"""

TABLE_OF_THREE = """
import json
from tests.factories import BrawnPCFactory
from tests.table import Table

table = Table("brawn")
links = [seat.link_path for seat in (table.gm, table.ann, table.ben)]
print(json.dumps([*links, BrawnPCFactory(seat=table.ann).get_absolute_url()]))
"""

KILLED_IMPORT = """
import os
from resolution.archive import saving
from resolution.archive.importing import Import
from tests.resolution.archive.archives import as_file, kept

def die_halfway(doing, share):
    if doing == "Saving" and share > 0.5:
        os._exit(0)

saving.LEASE *= 0
Import(as_file(kept("arabian")), die_halfway).save()
raise AssertionError("It should have been killed.")
"""


@pytest.fixture(scope="module")
def server(copy_of_first_start):
    env = {"RPGTOOLS_THROTTLE_SCALE": "1", "RPGTOOLS_CREATE_PASSPHRASE": PASSPHRASE}
    with Server(copy_of_first_start(), RPGTOOLS_GUEST_SHEETS="0", **env, **own_database()) as ours:
        yield ours
    assert ours.log.read_text() == ""


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def campaigns_of(server):
    """How many are shown, and how many there are."""
    with closing(sqlite3.connect(server.data_dir / "rpgtools.sqlite3")) as database:
        query = "SELECT COUNT(*) - COUNT(purge_after), COUNT(*) FROM campaigns_campaign"
        return database.execute(query).fetchone()


def announce(visitor, path, size):
    """The answer to a POST whose body is never sent."""
    return visitor.request("POST", path, headers={"Content-Length": str(size)})


def test_a_stranger_is_refused_before_the_file_is_read(server):
    stranger = Visitor(server.port)
    assert "takes the host’s passphrase" in announce(stranger, "/import/", 200_000_000).text
    assert "This site keeps 0 sheets" in announce(stranger, "/upload/", 900_000).text
    assert announce(stranger, "/c/elsewhere/cast/upload/", 900_000).status == 404


def test_whoever_has_the_passphrase_may_send_a_large_file(server):
    host = Visitor(server.port)
    host.post("/account/passphrase/", passphrase=PASSPHRASE)
    assert "form has expired" in host.request("POST", "/import/", b"x" * 3_000_000).text


def test_long_headers_are_refused_and_endless_ones_cut_off(server):
    assert Visitor(server.port).get("/", Referer="x" * 64_000).status == 431
    with socket.create_connection(("127.0.0.1", server.port)) as line, pytest.raises(OSError):
        line.sendall(b"GET / HTTP/1.1\r\nX-Endless: " + b"x" * 50_000_000)


def test_unread_downloads_hold_nothing_and_are_limited(server):
    gm = Visitor(server.port).follow(server.run(LONG_LOG.format(entries=400, words=4_000)))

    def narrow():
        """A connection that holds far less than the 8 MB download."""
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        connection.connect()
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
        return connection

    gm.connect = narrow
    paths = ["history/log.csv", *["export/"] * (throttles.DOWNLOADS_OF_ADDRESS.most - 1)]
    unread = [gm.open("GET", gm.table + path) for path in paths]
    assert {response.status for response in unread} == {200}
    assert "Too many downloads" in gm.get(f"{gm.table}export/").text
    assert gm.say("Meanwhile").status < 300

    with closing(unread[-1].connection):  # they are made in order, so now all have been
        assert len(json.loads(unread.pop().read())["tables"]["campaigns.part"]) >= 400
    assert server.run(HELD) == 0

    for response in unread:
        response.connection.close()
    eventually(lambda: gm.get(f"{gm.table}history/recap.md").status == 200)


def test_the_server_clears_away_a_killed_import_and_a_large_deleted_campaign(site):
    server = site()
    link = server.run(LONG_LOG.format(entries=600, words=1) + KILLED_IMPORT)
    assert campaigns_of(server) == (1, 2)

    with server:
        gm = Visitor(server.port).follow(link)
        assert gm.post(f"{gm.table}delete/", name="Long").status == 302
        eventually(lambda: campaigns_of(server) == (0, 0))
    assert server.log.read_text() == ""


def test_only_who_may_send_a_portrait_is_read_and_a_backup_keeps_it(server, site, tmp_path):
    *links, sheet = server.run(TABLE_OF_THREE)
    gm, ann, ben = (Visitor(server.port).follow(link) for link in links)
    url = f"{sheet}portrait/"
    assert announce(Visitor(server.port), url, 20_000_000).status == 404
    assert announce(ben, url, 20_000_000).status == 404
    assert announce(ann, f"{sheet}false-portrait/", 20_000_000).status == 403
    assert "the limit here is 25 MB" in announce(ann, url, 26_000_000).text
    seat = re.search(r'data-seat="(\w+)"', ann.get(sheet).text)[1]
    assert "read-only" in announce(gm, f"{url}?as={seat}", 20_000_000).text

    token = ann.cookie("csrf").value
    fields = {"csrfmiddlewaretoken": token, "file": upload(saved(noise(700)))}
    sent = ann.request(
        "POST", url, encode_multipart(BOUNDARY, fields), {"Content-Type": MULTIPART_CONTENT}
    )
    assert sent.status == 302
    picture = re.search(r"/pictures/\w+/", ann.get(sheet).text)[0]

    def fetched(visitor):
        answer = visitor.open("GET", picture, headers={"Accept-Encoding": "gzip"})
        with closing(answer.connection):
            return answer.read()

    whole = fetched(ann)
    assert (opened(whole).size, len(whole) > 4 * downloads.PIECE) == ((700, 700), True)

    assert server.command("backup", tmp_path / "site.zip").returncode == 0
    other = site(**own_database())
    assert other.command("restore", tmp_path / "site.zip").returncode == 0
    with other:
        assert fetched(Visitor(other.port).follow(links[1])) == whole
