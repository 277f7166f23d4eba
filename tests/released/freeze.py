"""Keeps what this version stores and offers: `python -m tests.released.freeze NAME`.

Run it for each release. What has been kept must never change.
"""

import html
import json
import re
import secrets
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

from tests.server import ROOT, Server
from tests.visitor import Visitor

HERE = Path(__file__).parent
GIVE_PORTRAITS = "from tests.pictures import portray_the_party; portray_the_party()"


def site(folder):
    return Server(folder / "data", DJANGO_SETTINGS_MODULE="rpgtools.settings")


def row_counts(server):
    with closing(sqlite3.connect(server.data_dir / "rpgtools.sqlite3")) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0]
            for (name,) in tables
            if not name.startswith(("django_", "auth_", "axes_", "sqlite_"))
        }


def log_of(visitor):
    """The ids of the entries that this seat may read, oldest first."""
    end = secrets.token_hex(8)
    visitor.say(f"Marker {end}")
    with visitor.listen() as stream:
        return [uid for uid, said in stream.until(end) if "Marker" not in said]


def pages_of(visitor):
    """One address for each kind of page or download that this seat can reach by links."""
    found, waiting = {}, [visitor.table]
    while waiting:
        address = waiting.pop(0)
        kind = re.sub(r"\b[a-z2-7]{16}\b|=.*", "*", address)  # any id, and any value
        if kind not in found and (answer := visitor.get(address)).status == 200:
            found[kind] = address
            links = re.findall(r'<a\s[^>]*href="([/?][^"#]*)', answer.text)
            waiting += [urljoin(address, html.unescape(link)) for link in links]
    return sorted(found.values())


def keep_pages(folder, server, links):
    pages = {link: pages_of(Visitor(server.port).follow(link)) for link in links}
    (folder / "pages.json").write_text(json.dumps(pages, indent=1) + "\n")


def main(name):
    folder = HERE / name
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        server = site(Path(scratch))
        server.data_dir.mkdir()
        (server.data_dir / "secret-key").write_text("for the tests only; no real site has this key")
        demos = json.loads(server.command("demo", "--json").stdout)
        server.run(GIVE_PORTRAITS)
        assert server.command("backup", folder / "backup.zip").returncode == 0
        kept = {"rows": row_counts(server), "logs": {}}
        with server:
            keep_pages(folder, server, [demo["gm"] for demo in demos])
            for demo in demos:
                for link in (demo["players"][0], demo["gm"]):
                    kept["logs"][link] = log_of(Visitor(server.port).follow(link))
        interface = [sys.executable, HERE / "interface.py", folder]
        subprocess.run(interface, cwd=ROOT, env=server.env, check=True)
    (folder / "backup.zip").chmod(0o644)
    (folder / "contents.json").write_text(json.dumps(kept) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
