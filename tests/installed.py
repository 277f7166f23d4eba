"""`python -m tests.installed PROGRAM`: an installed rpgtools serves complete pages."""

import json
import re
import sys
import tempfile
from pathlib import Path

from tests.server import Server
from tests.visitor import Visitor


def check(program, folder):
    server = Server(folder / "data")
    server.program, server.cwd = [program], folder
    for from_the_checkout in ("DJANGO_SETTINGS_MODULE", "PYTHONPATH"):
        server.env.pop(from_the_checkout, None)
    with server:
        demo = server.command("demo", "--json")
        assert demo.returncode == 0, demo.stderr
        gm, pages = Visitor(server.port), ["/"]
        for campaign in json.loads(demo.stdout):
            gm.follow(campaign["gm"])
            pages += [campaign["table"] + page for page in ("", "cast/", "history/", "rules/")]
        assert len(pages) > 1, "The demo made no campaign"
        assets = set()
        for page in pages:
            response = gm.get(page)
            assert response.status == 200, page
            assets |= set(re.findall(r'"(/static/[^"]+)"', response.text))
        assert any("htmx" in asset for asset in assets)
        assert [asset for asset in assets if gm.get(asset).status != 200] == []
        with gm.listen() as stream:
            gm.say("Installed and live")
            stream.until("Installed and live")
    assert server.log.read_text() == ""
    print(f"  served {len(pages)} pages, {len(assets)} static files and a live stream")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(sys.argv[1], Path(folder))
