"""Just enough HTTP to stand in for a browser. A library's own time would pad the floor."""

import asyncio
import gzip
import secrets
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from benchmarks.report import Failure

HOST = "127.0.0.1"
PATIENCE = 60  # seconds
KEPT_ALIVE = 4  # seconds; the server closes an idle connection after five


@dataclass(frozen=True)
class Person:
    seat: str
    cookies: str
    csrf_token: str


@dataclass(frozen=True)
class Answer:
    headers: dict[str, str]
    body: bytes  # as it was sent
    size: int  # with the headers
    sent: float
    received: float

    @property
    def ms(self) -> float:
        return (self.received - self.sent) * 1000

    @property
    def text(self) -> str:
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Connection:
    """Kept alive between requests. It accepts gzip alone, as browsers do over plain HTTP."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def __init__(self, port: int) -> None:
        self.port, self.used = port, 0.0

    async def open(self) -> None:
        if not self.used or time.monotonic() > self.used + KEPT_ALIVE:
            self.close()
            self.reader, self.writer = await asyncio.open_connection(HOST, self.port)
        self.used = time.monotonic()

    def close(self) -> None:
        if self.used:
            self.writer.close()

    async def get(self, person: Person, path: str, *, htmx: bool = False) -> Answer:
        return await self._exchange(_request("GET", path, person, *["HX-Request: true"] * htmx))

    async def post(self, person: Person, path: str, fields: Mapping[str, Any]) -> Answer:
        body = urlencode({**fields, "key": secrets.token_hex(12)}, doseq=True)
        headers = (
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            f"X-CSRFToken: {person.csrf_token}",
            f"X-Seat: {person.seat}",
            "HX-Request: true",
        )
        return await self._exchange(_request("POST", path, person, *headers) + body.encode())

    async def listen(self, person: Person, path: str) -> AsyncIterator[dict[str, str]]:
        """A stream's events, each as its fields, until the server ends it."""
        await self.open()
        await self._send(_request("GET", path, person))
        unread = b""
        async for chunk in self._chunks():
            *events, unread = (unread + chunk).split(b"\n\n")
            for event in events:
                fields: dict[str, str] = {}
                for line in event.decode().split("\n"):
                    name, _, value = line.partition(": ")
                    fields[name] = fields.get(name, "") + value
                yield fields

    async def _exchange(self, request: bytes) -> Answer:
        async with asyncio.timeout(PATIENCE):
            await self.open()
            sent = time.perf_counter()
            headers, size = await self._send(request)
            if "transfer-encoding" not in headers:
                body = await self.reader.readexactly(int(headers.get("content-length", 0)))
            else:
                body = b"".join([chunk async for chunk in self._chunks()])
            return Answer(headers, body, size + len(body), sent, time.perf_counter())

    async def _send(self, request: bytes) -> tuple[dict[str, str], int]:
        self.writer.write(request)
        head = await self.reader.readuntil(b"\r\n\r\n")
        status, *lines = head.decode().strip().split("\r\n")
        if status.split()[1] not in (
            "200",
            "204",
        ):  # a refusal must not pass for a quick page
            raise Failure(f"{request.decode().splitlines()[0]} was answered with {status}.")
        pairs = (line.partition(":") for line in lines)
        return {name.lower(): value.strip() for name, _, value in pairs}, len(head)

    async def _chunks(self) -> AsyncIterator[bytes]:
        while size := int(await self.reader.readline() or b"0", 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readline()


@asynccontextmanager
async def connected(port: int) -> AsyncIterator[Connection]:
    connection = Connection(port)
    try:
        yield connection
    finally:
        connection.close()


def _request(method: str, path: str, person: Person, *headers: str) -> bytes:
    usual = (f"Host: {HOST}", f"Cookie: {person.cookies}", "Accept-Encoding: gzip")
    return "\r\n".join([f"{method} {path} HTTP/1.1", *usual, *headers, "", ""]).encode()
