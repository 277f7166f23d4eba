"""What another table's posts wait, while one GM does each kind of long work."""

import asyncio
import http.client
import itertools
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from django.db import connection
from django.urls import reverse
from PIL import Image

from benchmarks.client import HOST, Person, connected
from benchmarks.report import Failure, Figure
from benchmarks.site.server import Server, peak_mb
from benchmarks.site.tables import Table
from characters.models import Character
from rpgtools.campaigns.models import Campaign

PAUSE = 0.1  # seconds between the other table's posts
PATIENCE = 1800
PHOTOS, DEMOS = 6, 4  # at once
CROWD = 100  # NPCs
FORM = "application/x-www-form-urlencoded"


async def beside_long_work(server: Server, other: Table, large: Table, file: Path) -> list[Figure]:
    gm = _Gm(server.port, large.gm)
    work: dict[str, Callable[[], None]] = {
        "nothing": partial(time.sleep, 2),
        "import": partial(gm.import_, file),
        "export": gm.export,
        "photos": partial(gm.portray, _photo(file.with_name("photo.png"))),
        "delete": gm.delete,
        "demos": gm.open_demos,
        "crowd": gm.paste_and_reveal,
    }
    await _posts_during(server, other, lambda: None)  # a new server's first answer is slow
    figures, worst = [], 0.0
    for name, job in work.items():
        start = time.monotonic()
        waits = await _posts_during(server, other, job)
        figures.append(Figure(f"post_beside_{name}_worst_ms", max(waits)))
        if name != "nothing":
            figures.append(Figure(f"served_{name}_seconds", time.monotonic() - start))
            worst = max(worst, *waits)
    return [
        Figure("post_beside_long_work_worst_ms", worst, most=1000),
        Figure("long_work_rss_mb", peak_mb(server.pid), most=300),
        *figures,
    ]


async def _posts_during(server: Server, table: Table, job: Callable[[], None]) -> list[float]:
    message, waits = {"message": "Meanwhile", "audience": "table", "do": "send"}, []
    working = asyncio.create_task(asyncio.to_thread(job))
    async with connected(server.port) as line:
        while not working.done():
            waits.append((await line.post(table.player, f"{table.path}say/", message)).ms)
            await asyncio.sleep(PAUSE)
    await working
    return waits


def _photo(path: Path) -> Path:
    """Nearly as many pixels as are allowed, in a file so small that several may come at once."""
    Image.new("RGBA", (9_400, 6_300), "teal").save(path)
    return path


class _Gm:
    """Works on the copy that it imports, through the same requests as a browser."""

    def __init__(self, port: int, person: Person) -> None:
        self.port, self.person, self.uid = port, person, ""

    def import_(self, file: Path) -> None:
        self.uid = self._upload("/import/", file).split("/")[2]

    def portray(self, photo: Path) -> None:
        with closing(connection):
            cast = list(Character.objects.filter(campaign__uid=self.uid)[:PHOTOS])
        with ThreadPoolExecutor(PHOTOS) as pool:
            list(pool.map(lambda each: self._upload(f"/sheet/{each.uid}/portrait/", photo), cast))

    def export(self) -> None:
        self._ask(200, "GET", f"/c/{self.uid}/export/", None, {"Accept-Encoding": "gzip"})

    def delete(self) -> None:
        """Until the last of its rows has gone, which is long after the answer."""
        rows, deadline = Campaign.with_hidden.filter(uid=self.uid), time.monotonic() + PATIENCE
        with closing(connection):
            self._post(302, f"/c/{self.uid}/delete/", name=rows.get().name)
            while rows.exists():
                if time.monotonic() > deadline:
                    raise Failure("The deleted campaign was never purged.")
                time.sleep(0.2)

    def open_demos(self) -> None:
        with ThreadPoolExecutor(DEMOS) as pool:
            made = pool.map(lambda _: self._post(302, "/demo/", game="pickfive"), range(DEMOS))
            self.uid = list(made)[-1].split("/")[2]

    def paste_and_reveal(self) -> None:
        lines = "\n".join(f"Guard {number}: WAR WAR END END Pattern" for number in range(CROWD))
        self._post(302, reverse("pickfive:paste", args=[self.uid]), lines=lines, do="add")
        guards = Character.objects.filter(campaign__uid=self.uid, name__startswith="Guard")
        with closing(connection):
            uids = [guard.uid for guard in guards]
            self._post(302, f"/c/{self.uid}/cast/several/", npc=uids, do="reveal")
            if guards.filter(hidden=False).count() != CROWD:
                raise Failure("The pasted NPCs were not revealed.")

    def _post(self, status: int, path: str, **fields: object) -> str:
        form = urlencode(fields, doseq=True)
        return self._ask(status, "POST", path, form, {"Content-Type": FORM})

    def _upload(self, path: str, file: Path) -> str:
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
        tail = b"\r\n--edge--\r\n"
        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Content-Length": str(len(head) + file.stat().st_size + len(tail)),
        }
        with file.open("rb") as content:
            body = itertools.chain([head], iter(partial(content.read, 2**16), b""), [tail])
            return self._ask(302, "POST", path, body, headers)

    def _ask(
        self,
        status: int,
        method: str,
        path: str,
        body: Iterable[bytes] | str | None,
        headers: dict[str, str],
    ) -> str:
        """Reads the whole answer, and returns where it leads."""
        ours = {"Cookie": self.person.cookies, "X-CSRFToken": self.person.csrf_token}
        with closing(http.client.HTTPConnection(HOST, self.port, timeout=PATIENCE)) as line:
            line.request(method, path, body, ours | headers)
            answer = line.getresponse()
            while answer.read(2**16):
                pass
        if answer.status != status:
            raise Failure(f"{method} {path} was answered with {answer.status}.")
        return answer.headers.get("Location", "")
