"""“Show to…”: a page gets new readers, and the log keeps what it said at that moment."""

import re

from resolution.notebook import services
from resolution.notebook.models import Page
from resolution.notebook.places import without_pictures
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Entry, Reach
from rpgtools.campaigns.words import Words
from rpgtools.prose.links import LINK
from rpgtools.refusal import Refusal
from rpgtools.text import counted

HANDOUT = register(
    EntryKind(
        "handout",
        "Handout",
        look="speech",
        voidable=True,
        links=True,
        own_template="resolution/notebook/handout.html",
    )
)
PLACES_TO_CUT = [re.compile(each) for each in (r"\n\n", r"\n", r"\s")]


def show(act: Act, page: Page, to: Audience = TABLE) -> Entry:
    """In a side scene, to its members at most. Whoever could read the page still can."""
    services.check_manages(act.seat, page)
    audience, before = act.reach(to), page.seen_by
    if audience.kind == GM_ONLY.kind:
        raise Refusal("There is no player here to show it to.")
    readers = TABLE if TABLE in (audience, before) else only(*before.seats, *audience.seats)
    services.set_audience(act, page, readers)
    whole = without_pictures(page.text).strip("\n")
    text, pictures = _start_of(whole), page.pictures.filter(gm_only=False).count()
    rest = ["the rest"] * (text != whole) + [counted(pictures, "picture")] * bool(pictures)
    more = f"The notebook has {' and '.join(rest)}." if rest else ""
    head = Words(title=page.title, subject=page.uid)
    return act.log(HANDOUT, head, Words(text=text, markdown=True, working=more), audience=audience)


def withdraw(entry: Entry) -> None:
    """A handout that is voided was the wrong page, so its text is for the GMs from now on."""
    entry.parts.filter(data__has_key="markdown").update(reach=Reach.GM)


def _start_of(text: str) -> str:
    if len(text) <= limits.HANDOUT:
        return text
    end = limits.HANDOUT
    for place in PLACES_TO_CUT:
        if ends := [found.start() for found in place.finditer(text, end // 2, end)]:
            end = ends[-1]
            break
    # Half a link would show the name that its words hide.
    cut = (found.start() for found in LINK.finditer(text) if found.start() < end < found.end())
    return text[: next(cut, end)].rstrip() + " …"
