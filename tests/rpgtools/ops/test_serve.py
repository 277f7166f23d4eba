"""The real command, as a host would run it."""

import re
import signal
import socket
import stat
import subprocess
import sys

import pytest

from rpgtools.server import size_limit
from rpgtools.web import throttles
from tests.factories import PASSWORD
from tests.server import ROOT, Server, free_port, refusal
from tests.visitor import Visitor


@pytest.fixture(scope="module")
def server(copy_of_first_start):
    with Server(copy_of_first_start(), RPGTOOLS_THROTTLE_SCALE="1") as server:
        yield server


@pytest.fixture
def gm(server):
    gm = Visitor(server.port)
    gm.invitation = gm.create()
    return gm


def test_the_first_start_needs_nothing_and_keeps_its_secrets(first_start):
    assert f"{first_start.url}/" in first_start.said
    assert first_start.log.read_text() == ""
    for private in (first_start.data_dir, first_start.data_dir / "secret-key"):
        assert stat.S_IMODE(private.stat().st_mode) & 0o077 == 0
    assert not (first_start.data_dir / "backups").exists()


def test_the_defaults_are_safe(server):
    visitor = Visitor(server.port)
    assert visitor.get("/healthz").status == 200
    missing = visitor.get("/nowhere/")
    assert "Nothing here" in missing.text
    assert "URLconf" not in missing.text
    assert "default-src 'self'" in missing.headers["Content-Security-Policy"]
    elsewhere = visitor.get("/", Host="other.example")
    assert elsewhere.status == 400
    assert "RPGTOOLS_PUBLIC_URL" in elsewhere.text
    assert "Traceback" not in server.log.read_text()


def test_static_files_are_compressed_and_fetched_once(server):
    visitor = Visitor(server.port)
    style = re.search(r"/static/css/every-page[^\"]+", visitor.get("/").text)[0]
    headers = visitor.get(style, **{"Accept-Encoding": "gzip"}).headers
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_does_not_wait_for_open_pages(site, how):
    with site() as server:
        gm = Visitor(server.port)
        gm.create()
        with gm.listen() as stream:
            assert server.stop(how) in (0, -signal.SIGTERM)
            assert stream.ends()
    assert server.log.read_text() == ""  # where uvicorn would say that it gave up waiting


def test_a_port_or_a_folder_in_use_gets_one_sentence(server):
    assert f"Port {server.port} is already in use" in refusal(
        server.command("serve", "--port", server.port)
    )
    assert "already using" in refusal(server.command("serve", "--port", 0))


def test_other_mistakes_get_one_sentence(server, tmp_path):
    (tmp_path / "file").touch()
    unwritable = server.command("serve", RPGTOOLS_DATA_DIR=str(tmp_path / "file/data"))
    assert "Cannot write to the data folder" in refusal(unwritable)
    assert "need PostgreSQL" in refusal(server.command("serve", "--workers", 2))
    assert "RPGTOOLS_PUBLIC_URL is" in refusal(server.command("serve", RPGTOOLS_PUBLIC_URL="x"))
    assert "No campaign has the id" in refusal(server.command("gm-link", "nonesuch"))
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        url = f"postgres://ann:hunter22@127.0.0.1:{nobody_listens.getsockname()[1]}/rpg"
        said = refusal(server.command("campaigns", DATABASE_URL=url))
    assert "Connection refused" in said
    assert "hunter22" not in said


def test_the_host_lets_a_locked_out_gm_back_in(server):
    Visitor(server.port).create(name="Lost \x1b[2J Keys")
    (row,) = [row for row in server.command("campaigns").stdout.splitlines() if "Keys" in row]
    assert "\x1b" not in row
    link = server.command("gm-link", row.split()[0]).stdout.strip()
    assert link.startswith(server.url)
    gm = Visitor(server.port).follow(link)
    assert gm.get(f"{gm.table}settings/").status == 200


def test_an_oversized_request_is_refused_before_its_body_is_sent(gm):
    declared = {"Content-Length": str(size_limit.REQUEST_BYTES + 1), "HX-Request": "true"}
    refused = gm.request("POST", f"{gm.table}say/", headers=declared)
    assert (refused.status, refused.text) == (
        413,
        "That is too large to send: the limit here is 2.5 MB.",
    )
    assert gm.request("POST", "/import/", headers={"Content-Length": str(10**10)}).status == 413


def test_a_body_of_no_stated_size_is_cut_off_but_an_archive_may_be_large(gm):
    def body():
        return iter([b"x" * size_limit.REQUEST_BYTES, b"x"])

    assert gm.request("POST", f"{gm.table}say/", body()).status == 413
    assert "form has expired" in gm.request("POST", "/import/", body()).text  # it reached Django


def test_one_persons_streams_are_limited_and_not_the_tables(server, gm):
    streams = [gm.listen() for _ in range(throttles.STREAMS_OF_PERSON.most)]
    assert {stream.read() for stream in streams} == {"beat"}
    refused = gm.get(f"{gm.table}stream/")
    assert refused.status == 429
    assert "Too many open pages" in refused.text
    for stream in streams[1:]:
        stream.response.connection.close()
    ann = Visitor(server.port).follow(gm.invitation, "Ann")
    with streams[0], ann.listen() as hers, gm.listen() as another:
        assert hers.until("Ann joins") == another.until("Ann joins")


def test_signing_out_or_leaving_for_good_ends_ones_streams(server, gm):
    ann, ben = (Visitor(server.port).follow(gm.invitation, name) for name in ("Ann", "Ben"))
    ann.post("/account/", username="ann", password="a long walk in shadow")
    with ann.listen() as anns, ben.listen() as bens, gm.listen() as gms:
        ann.post("/account/sign-out/")
        ben.post("/account/delete/", do="delete")
        assert anns.ends()
        assert bens.ends()
        gm.say("Only me now")
        assert gms.until("Only me now")


@pytest.mark.parametrize("way", ["end it", "new password", "new link"])
def test_a_lost_devices_open_stream_ends_at_once(server, gm, way):
    laptop, lost = Visitor(server.port).follow(gm.invitation, "Ann"), Visitor(server.port)
    account = {"username": way, "password": PASSWORD}
    laptop.post("/account/", **account)
    lost.post("/account/sign-in/", **account)
    lost.table = laptop.table
    with lost.listen() as stream:
        stream.until("Ann joins")
        if way == "end it":
            devices = laptop.get("/account/devices/").text
            laptop.post("/account/devices/", do=re.search(r"end:\w+", devices)[0])
        elif way == "new password":
            laptop.post("/account/", password=PASSWORD, new_password="the pattern at rebma")
        else:
            laptop.post(re.search(r"/c/[\w/]+/link/", laptop.get(f"{gm.table}people/").text)[0])
        assert stream.ends()
    with laptop.listen() as stream:
        gm.say("For the laptop")
        assert stream.until("For the laptop")


def test_runserver_serves_pages_and_their_files_for_a_developer(site):
    port = free_port()
    command = [sys.executable, "-u", "manage.py", "runserver", "--noreload", str(port)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=site().env, **options) as process:
        try:
            assert any("Quit the server" in line for line in process.stdout)
            gm = Visitor(port)
            gm.create()
            style = re.search(r"/static/css/every-page\.css", gm.get(gm.table).text)[0]
            assert gm.get(style).status == 200
            gm.say("By polling")
            assert "By polling" in gm.get(f"{gm.table}stream/").text
        finally:
            process.terminate()
