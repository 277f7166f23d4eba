import re

from resolution.notebook import services
from rpgtools.campaigns.audiences import TABLE, only
from tests.crawl import body
from tests.markup import Page

LINK = re.compile(r'<a href="/c/\w+/(?:notebook|met)/(\w+)/" data-opens>([^<]*)</a>')


def write(table, seat, title, text="", to=None, shared=False, **more):
    """A page, which with `to` is for the TABLE or for those players."""
    page = table.do(seat, services.create, title, text, **more)
    if to:
        audience = TABLE if to == TABLE else only(*to)
        table.do(seat, services.set_audience, page, audience, shared=shared)
    return page


def read(table, seat, page, name="page", **query):
    return table.get(seat, table.url(name, page.uid), **query)


def editor(table, seat, page):
    return Page(read(table, seat, page, "edit_page")).form_with("done")


def save(table, seat, page, form=None, **typed):
    form = form or editor(table, seat, page)
    return table.post(seat, form.action, form.values | typed)


def show(table, seat, page, *players):
    audience = {"audience": "chosen", "readers": [each.uid for each in players]}
    sent = audience if players else {"audience": "table"}
    return table.post(seat, table.url("show_page", page.uid), sent, do="show")


def links_in(drawn):
    """By its words, the id that each [[link]] leads to."""
    source = drawn if isinstance(drawn, str) else body(drawn)
    return {words: uid for uid, words in LINK.findall(source)}
