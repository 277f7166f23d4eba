"""Fetches everything that a seat can reach, by following its pages."""

import re
from collections import Counter, deque
from contextlib import contextmanager
from io import BytesIO
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile
from zlib import crc32

from asgiref.sync import async_to_sync
from django.db import connection, transaction
from django.urls import resolve

from tests.markup import Page

HTMX = {"HX-Request": "true"}
UID = re.compile(r"(?<![a-z0-9])[a-z2-7]{16}(?![a-z0-9])")


def body(response):
    if response.get("Content-Type") == "image/webp":
        return f"A picture whose checksum is {crc32(response.content)}"
    if response.get("Content-Type") == "application/zip":
        with ZipFile(BytesIO(b"".join(response))) as files:
            return "\n".join(f"{name}\n{files.read(name).decode()}" for name in files.namelist())
    if not response.streaming:
        return response.content.decode()
    if not response.is_async:
        return b"".join(response).decode()

    async def collect():
        return b"".join([chunk async for chunk in response])

    return async_to_sync(collect)().decode()


def crawl(client, *starts, of_a_kind=2):
    """Yields (url, response): pages, fragments, downloads, and each live form redrawn."""
    waiting, met, kinds = deque((url, {}) for url in starts), set(), Counter()
    while waiting:
        url, headers = waiting.popleft()
        parts = urlsplit(url)
        kind = (resolve(parts.path).route, *parse_qs(parts.query), *headers)
        if (url, *headers) in met or kinds[kind] >= of_a_kind:
            continue
        met.add((url, *headers))
        kinds[kind] += 1
        response = client.get(url, headers=headers)
        yield url, response
        page = Page(response)
        waiting += [(link, {}) for link in page.links]
        # A page's own address, as a fragment, is its refresh; only the table's is any different.
        fresh = [f for f in page.fragments if f != url or url == starts[0]]
        waiting += [(fragment, HTMX) for fragment in fresh]
        for form in page.forms:
            if form.live and (form.action, "redrawn") not in met:
                met.add((form.action, "redrawn"))
                yield form.action, client.post(form.action, form.values, headers=HTMX)


@contextmanager
def undone():
    """Whatever happens inside is rolled back."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def writes():
    """Collects the statements that change the database."""
    made = []

    def watch(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and "django_session" not in sql:
            made.append(sql)
        return execute(sql, *more)

    with connection.execute_wrapper(watch):
        yield made
