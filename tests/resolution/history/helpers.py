import html
import re

from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.audiences import TABLE
from rpgtools.campaigns.entry_kinds import EntryKind
from rpgtools.campaigns.words import Words

ROLL = EntryKind("contest", "Contest")


def shown(response):
    """The ids of the entries on a page, in order."""
    return re.findall(r'<article id="entry-(\w+)"', response.content.decode())


def link(response, text):
    """Where the first link with these words leads, if there is one."""
    found = re.search(rf'href="([^"]*)"[^>]*>[^<]*{text}', response.content.decode())
    return found and html.unescape(found[1])


def log(table, *parts, audience=TABLE):
    """An entry in words of the test's own, for what the tiny system never logs."""
    with acting_as(table.gm) as act:
        return act.log(ROLL, Words(title="A roll"), *parts, audience=audience)


def card(response, entry):
    """The markup of one entry on a page, or in the stream's last word on it."""
    text = response.content.decode().replace("\ndata: ", "\n")
    return re.findall(rf'<article id="entry-{entry.uid}".*?</article>', text, re.DOTALL)[-1]


def unfolded(markup):
    """What an entry says before its working is opened."""
    text = re.sub(
        r"<details.*?</details>|<button.*?</button>|<[^>]+>", " ", markup, flags=re.DOTALL
    )
    return " ".join(html.unescape(text).split())


def reads(table, seat, entry):
    return unfolded(card(table.get(seat, table.url("table")), entry))
