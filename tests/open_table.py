"""A table's page, kept up to date from its news as static/js/refresh.js does."""

import re

from rpgtools.campaigns.models import Seat
from tests.crawl import UID
from tests.markup import Page

WITH_AN_ID = re.compile(r'<(\w+)[^>]*? id="([^"]+)"')
PASSING = re.compile(r'data-revision="\w*"|name="csrfmiddlewaretoken" value="\w*"')


class OpenTable:
    def __init__(self, table, seat, **query):
        self.table, self.seat, self.query = table, seat, query
        self.revision, self.panels = self._revision(), self.fetch()

    def fetch(self):
        return squeezed(self.table.get(self.seat, self.table.url("table"), htmx=True).text)

    def news(self):
        position = {"revision": self.revision, "log": "no", "patches": "yes", **self.query}
        return self.table.get(self.seat, self.table.url("poll"), **position).text

    def catch_up(self):
        """The ids of the pieces that it is sent, or None if it must fetch everything."""
        news, self.revision = self.news(), self._revision()
        if news.startswith("event: stale"):
            self.panels = self.fetch()
            return None
        pieces = dict(outermost(squeezed(news.replace("\ndata: ", "\n"))))
        for name, new in pieces.items():
            if old := next((m for m in WITH_AN_ID.finditer(self.panels) if m[2] == name), None):
                end = end_of(old, self.panels)
                self.panels = self.panels[: old.start()] + new + self.panels[end:]
        return {name.removeprefix("card-") for name in pieces}

    def patched(self):
        """The ids that it is sent. With those it must show what a new fetch would."""
        names = self.catch_up()
        assert names is not None
        assert self.panels == self.fetch()
        return names

    def _revision(self):
        return Seat.objects.get(pk=self.seat.pk).revision


class OpenForm:
    """One of the page's live forms, with some choices made."""

    def __init__(self, table, seat, name, **choices):
        self.table, self.seat = table, seat
        forms = Page(table.get(seat, table.url("table"))).forms
        self.form = next(form for form in forms if form.attributes.get("id") == name)
        self.form.values |= choices
        self.redraw()

    def fetch(self):
        return self.table.post(self.seat, self.form.action, self.form.values)

    def redraw(self):
        self.form = Page(self.fetch()).forms[0]
        self.html = squeezed(self.fetch().text)

    def is_about(self, uids):
        controls = f"{self.form.values}{self.form.options}"
        return any(uid in controls for uid in uids if UID.fullmatch(uid))


def squeezed(html):
    return PASSING.sub("", " ".join(html.split()))


def outermost(html):
    """Each element that has an id and is inside no other such, by that id."""
    at = 0
    while opening := WITH_AN_ID.search(html, at):
        at = end_of(opening, html)
        yield opening[2], html[opening.start() : at]


def end_of(opening, html):
    depth = 0
    for tag in re.compile(rf"<(/?){opening[1]}\b[^>]*>").finditer(html, opening.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    raise AssertionError(f"#{opening[2]} is never closed")
