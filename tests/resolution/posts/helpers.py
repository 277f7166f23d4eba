from rpgtools.campaigns.models import Entry
from tests.crawl import body
from tests.markup import Page


def say(table, seat, message, audience="table", **more):
    return table.post(seat, table.url("say"), do="say", message=message, audience=audience, **more)


def preview(table, seat, message="", audience="table", **more):
    return table.post(seat, table.url("say"), message=message, audience=audience, **more)


def last():
    return Entry.objects.latest("pk")


def edit_form(table, seat, post):
    return Page(table.get(seat, table.url("edit_post", post.uid), htmx=True)).forms[0]


def edit(table, seat, post, text, form=None, **more):
    form = form or edit_form(table, seat, post)
    return table.post(seat, form.action, form.pressing("save", text=text, **more))


def retract(table, seat, post):
    return table.post(seat, table.url("edit_post", post.uid), do="retract")


def all_read_by(table, seat, *posts):
    """The source of everything in which a post could show."""
    names = ("table", "history", "history_csv", "recap", "recap_markdown", "poll")
    urls = [*map(table.url, names), *(table.url("entry", post.uid) for post in posts)]
    return " ".join(body(table.get(seat, url)) for url in urls)
