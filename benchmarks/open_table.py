"""A table's page in a browser: it sends what the real one's scripts would, at the same moments.

tests/browser/test_fight_traffic.py fails if the two drift apart.
"""

import asyncio
import math
import re
import time
from collections.abc import AsyncIterator, Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple
from urllib.parse import urlencode

from benchmarks.client import PATIENCE, Answer, Connection, Person, connected
from benchmarks.forms import Form, forms_in
from benchmarks.report import Failure

MARK_EVERY = 30  # seconds, as in static/js/unread.js
CARD = re.compile(r'<li id="card-(\w+)"')


class Sent(NamedTuple):
    method: str
    path: str
    fields: frozenset[str]


class OpenTable:
    def __init__(self, port: int, path: str, person: Person) -> None:
        self.port, self.path, self.person = port, path, person
        self.sent: list[Sent] = []
        self.forms: dict[str, Form] = {}  # the live ones, by id
        self.panels = ""
        self.rolls: list[float] = []  # when each arrived
        self.changed = asyncio.Event()
        self.heard_at = 0.0  # when it last had news, or the answer to something that news caused
        self._tasks: set[asyncio.Task[Any]] = set()
        self._failure: BaseException | None = None
        self._one_at_a_time = asyncio.Lock()  # for the contest form
        self._idle: list[Connection] = []
        self._marked_at, self._unmarked = -math.inf, ""
        self._closed = False

    async def load(self) -> str:
        """Returns the address of its stream."""
        self.panels = (await self._send("GET", self.path)).text
        self.forms = {form.id: form for form in forms_in(self.panels) if form.is_live}
        position = dict(re.findall(r'data-(after|revision)="(\w*)"', self.panels)[::-1])
        return f"{self.path}stream/?{urlencode({**position, 'patches': 'yes'})}"

    async def tap(self, **values: str) -> None:
        """Change these fields of the contest form."""
        self.forms["contest"].values |= {name: [value] for name, value in values.items()}
        await self._redraw("contest")

    async def press(self, label: str) -> None:
        """The button whose label begins so: in the contest form, or else in a panel."""
        for form in [self.forms["contest"], *forms_in(self.panels)]:
            for text, more in form.buttons.items():
                if text.startswith(label) and form.is_live:
                    return await self._redraw(form.id, more)
                if text.startswith(label):
                    await self._send("POST", form.action, {**form.values, **more})
                    return self.refresh()
        raise Failure(f"The table has no button “{label}…”.")

    def refresh(self) -> None:
        self._start(self._fetch_panels())
        for name in self.forms:
            self._start(self._redraw(name))

    def hear(self, event: Mapping[str, str]) -> None:
        name, data = event["event"], event.get("data", "")
        if name == "entry":
            self._read(event["id"])
            self.rolls += [time.perf_counter()] * ('class="die' in data)
        elif name == "stale":
            self.refresh()
        elif name == "patch":
            values = str(self.forms["contest"].values)
            if any(uid in values for uid in CARD.findall(data)):
                self._start(self._redraw("contest", unless=data.partition(" ")[0]))
        if name != "beat":
            self.heard_at = time.perf_counter()
            self.changed.set()

    async def at_rest(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)
        if self._failure:
            raise self._failure

    def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        for connection in self._idle:
            connection.close()

    def _read(self, entry: str) -> None:
        if not self._unmarked:
            wait = self._marked_at + MARK_EVERY - time.monotonic()
            asyncio.get_running_loop().call_later(max(wait, 0), self._mark)
        self._unmarked = entry

    def _mark(self) -> None:
        if not self._closed:
            fields = {"entry": self._unmarked, "as_of": ""}  # which only a side scene has
            self._marked_at, self._unmarked = time.monotonic(), ""
            self._start(self._send("POST", f"{self.path}unread/", fields))

    async def _fetch_panels(self) -> None:
        self.panels = (await self._send("GET", self.path, htmx=True)).text
        self.heard_at = time.perf_counter()

    async def _redraw(
        self, name: str, button: Mapping[str, str] | None = None, unless: str = ""
    ) -> None:
        async with self._one_at_a_time if name == "contest" else asyncio.Lock():
            form = self.forms[name]
            if unless and form.revision == unless:
                return
            answer = await self._send("POST", form.action, {**form.values, **(button or {})})
            self.forms[name] = forms_in(answer.text)[0]
            self.heard_at = answer.received

    async def _send(
        self, method: str, path: str, fields: Mapping[str, Any] | None = None, htmx: bool = False
    ) -> Answer:
        self.sent.append(Sent(method, path, frozenset(fields or ())))
        connection = self._idle.pop() if self._idle else Connection(self.port)
        if method == "GET":
            answer = await connection.get(self.person, path, htmx=htmx)
        else:
            answer = await connection.post(self.person, path, fields or {})
        self._idle.append(connection)
        return answer

    def _start(self, work: Coroutine[Any, Any, Any]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        self._failure = self._failure or (None if task.cancelled() else task.exception())


@asynccontextmanager
async def open_tables(
    port: int, seats: Sequence[tuple[str, Person]]
) -> AsyncIterator[list[OpenTable]]:
    """A page for each table's address and person. A stream that ends is not reopened."""

    async def listen(page: OpenTable, stream: str) -> None:
        async with connected(port) as connection:
            async for event in connection.listen(page.person, stream):
                page.hear(event)

    pages = [OpenTable(port, *seat) for seat in seats]
    async with AsyncExitStack() as stack:
        for page in pages:
            stack.callback(page.close)
            stack.callback(asyncio.create_task(listen(page, await page.load())).cancel)
            await asyncio.wait_for(page.changed.wait(), PATIENCE)
        yield pages


async def at_rest(pages: Sequence[OpenTable], quiet: float = 0.25) -> None:
    """Wait until none has heard or fetched anything for that many seconds."""
    while True:
        for page in pages:
            await page.at_rest()
        wait = max(page.heard_at for page in pages) + quiet - time.perf_counter()
        if wait <= 0:
            return
        await asyncio.sleep(wait)
