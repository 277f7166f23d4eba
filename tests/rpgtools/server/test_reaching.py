"""The site as others reach it: through nginx with HTTPS, and from a phone on the Wi-Fi."""

import http.client
import os
import re
import shutil
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager

import ifaddr
import pytest

from tests.server import ROOT, Server, free_port, refusal
from tests.visitor import PATIENCE, Visitor

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
AROUND_THE_DOCS = """
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  %s
}
"""
FAILED_SIGN_INS = """
import json
from axes.models import AccessAttempt
print(json.dumps([attempt.ip_address for attempt in AccessAttempt.objects.all()]))
"""
MAKE_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
    "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
)


@contextmanager
def nginx(folder, port, upstream):
    """Runs the very configuration that the docs give, on loopback."""
    documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "/etc/letsencrypt/live/rpg.example.org/": "",
    }.items():
        assert theirs in documented
        documented = documented.replace(theirs, ours)
    assert documented.count("listen ") == 1
    (folder / "nginx.conf").write_text(AROUND_THE_DOCS % documented)
    subprocess.run(MAKE_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


@pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")
def test_behind_nginx_with_https(site, tmp_path):
    port = free_port()
    public = f"https://localhost:{port}"

    def visitor(address, **headers):
        tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        options = {"context": tls, "timeout": PATIENCE, "source_address": (address, 0)}
        return Visitor(
            port,
            {"Origin": public, **headers},
            lambda: http.client.HTTPSConnection("localhost", port, **options),
        )

    with site(RPGTOOLS_PUBLIC_URL=public) as server, nginx(tmp_path, port, server.port):
        gm, ann = visitor("127.0.0.2"), visitor("127.0.0.3", **{"X-Forwarded-For": "127.0.0.9"})
        invitation = gm.create()
        assert invitation.startswith(f"{public}/join/")
        assert gm.cookie("session")["secure"]
        assert gm.cookie("csrf")["secure"]
        assert "max-age" in gm.get("/").headers["Strict-Transport-Security"]
        with ann.follow(invitation, "Ann").listen() as stream:
            gm.say("Through the proxy")
            assert stream.until("Through the proxy")

        elsewhere = visitor("127.0.0.2", Origin="https://other.example")
        assert elsewhere.post("/", name="X", your_name="X", system="brawn").status == 403
        direct = Visitor(server.port)
        assert direct.get("/").headers["Location"] == f"{public}/"
        assert direct.get("/healthz").status == 200

        # Throttles see the visitor's own address: not the proxy's, and not one that they claim.
        ann.post("/account/sign-in/", username="ann", password="a guess")
        assert server.run(FAILED_SIGN_INS) == ["127.0.0.3"]


def succeeds(*command):
    return bool(shutil.which(command[0])) and not subprocess.run(command).returncode


def test_an_invitation_made_on_localhost_works_from_a_phone(site):
    """In a network namespace of its own, so that --lan opens the site to no real network."""
    alone = ("unshare", "--net", "--map-root-user")
    if not succeeds(*alone, "ip", "link", "add", "type", "veth"):
        pytest.skip("network namespaces cannot be made here")
    script = "import sys, tests.rpgtools.server.test_reaching as t; t.play_on_a_lan(sys.argv[1])"
    command = [*alone, sys.executable, "-c", script, site().data_dir]
    done = subprocess.run(command, cwd=ROOT, env=site().env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def play_on_a_lan(data_dir):
    def ip(command):
        subprocess.run(["ip", *command.split()], check=True)

    server = Server(data_dir, "--lan", PYTHONIOENCODING="utf-8")
    assert not any(adapter.ips for adapter in ifaddr.get_adapters()), "This is a real network"
    ip("link set lo up")
    assert "found no network" in refusal(server.command("serve", "--lan"))
    ip("link add docker0 type veth peer name wlan0")
    for name, address in {"docker0": "172.17.0.1", "wlan0": "192.168.77.2"}.items():
        ip(f"address add {address}/24 dev {name}")
        ip(f"link set {name} up")
    with server:
        wifi = f"http://192.168.77.2:{server.port}"
        assert f"can open {wifi}/" in server.said
        assert "█" in server.said
        gm = Visitor(server.port)
        invitation = gm.create()
        assert invitation.startswith(f"{wifi}/join/")
        assert "this computer only" not in gm.get(gm.table).text
        phone = Visitor(
            server.port,
            {"Origin": wifi},
            lambda: http.client.HTTPConnection("192.168.77.2", server.port, timeout=PATIENCE),
        )
        with phone.follow(invitation, "Ann").listen() as stream:
            gm.say("Across the room")
            assert stream.until("Across the room")
        assert not phone.cookie("session")["secure"]
        assert phone.get("/", Host="other.example").status == 400
