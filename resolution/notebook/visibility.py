"""Pages as one seat may know them. Templates get these, never the rows."""

import re
from dataclasses import dataclass

from django.db.models import QuerySet
from django.db.models.functions import Left

from resolution.notebook import pictures
from resolution.notebook.models import Page
from resolution.notebook.pictures import Figure
from resolution.notebook.places import without_pictures
from rpgtools.campaigns.audiences import GM_ONLY, TABLE
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.prose.links import unlinked
from rpgtools.refusal import Gone
from rpgtools.text import COMMA, fold, isolated, listed, shorten

GLANCED_AT, GLIMPSE = 600, 140  # characters
UNFINISHED_LINK = re.compile(r"\[\[[^\]]*\]?$")
MARKUP = re.compile(r"^[ :|-]+$|^[ >#+-]+|[*_`~|\\]|\]\([^()\s]*\)|\[[ x]\]|!?\[", re.MULTILINE)


@dataclass(frozen=True)
class ListedPage:
    uid: str
    url: str
    title: str
    tags: list[str]
    glimpse: str
    owner: str  # empty for the GMs'
    secrecy: str  # empty if the whole table reads it
    shared: bool
    is_premise: bool
    writable: bool
    managed: bool


@dataclass(frozen=True)
class VisiblePage(ListedPage):
    text: str
    figures: list[Figure]
    # Only for those who may write on it:
    seen_by: str = ""
    # Only for the GM:
    gm_text: str = ""
    gm_figures: tuple[Figure, ...] = ()


def find(seat: Seat, uid: str) -> Page:
    """A page that is not for this seat is like one that does not exist."""
    for page in _with_readers(Page.objects.visible_to(seat).filter(uid=uid)):
        return page
    raise Gone("That page has been deleted, or is not for you to read.")


def address(seat: Seat, uid: str) -> str:
    # Written out, since a list draws many and `reverse` is slow.
    return f"/c/{seat.campaign.uid}/notebook/{uid}/"


def tags_in(line: str) -> list[str]:
    """Each once, whatever its letter case, and without the # that some put before one."""
    tags: dict[str, str] = {}
    for tag in (typed.strip().lstrip("# ") for typed in COMMA.split(line)):
        if fold(tag):
            tags.setdefault(fold(tag), tag)
    return list(tags.values())


def see(page: Page, seat: Seat) -> VisiblePage:
    figures = pictures.figures(page, seat)
    return VisiblePage(
        **vars(_listed(page, seat, "")),
        text=page.text,
        figures=[each for each in figures if not each.gm_only],
        seen_by=str(page.seen_by) if page.writable_by(seat) else "",
        gm_text=page.gm_text if seat.is_gm else "",
        gm_figures=tuple(each for each in figures if each.gm_only),
    )


def listing(seat: Seat, pages: QuerySet[Page]) -> list[ListedPage]:
    """For pages that came from `visible_to` or `restorable_by`, in a fixed number of queries."""
    rows = _with_readers(pages).defer("text", "gm_text").annotate(start=Left("text", GLANCED_AT))
    return [_listed(row, seat, row.start) for row in rows]


def glimpse(unlinked_text: str) -> str:
    """Its first words, without their Markdown."""
    words = " ".join(MARKUP.sub("", unlinked_text[:GLANCED_AT]).split())
    return words if len(words) <= GLIMPSE else re.sub(r" \S{1,20}…$", "…", shorten(words, GLIMPSE))


def _with_readers(pages: QuerySet[Page]) -> QuerySet[Page]:
    return pages.select_related("owner").prefetch_related("readers__seat")


def _listed(page: Page, seat: Seat, start: str) -> ListedPage:
    return ListedPage(
        uid=page.uid,
        url=address(seat, page.uid),
        title=page.title,
        tags=tags_in(page.tags),
        glimpse=glimpse(unlinked(UNFINISHED_LINK.sub("", without_pictures(start)))),
        owner=isolated(page.owner.name) if page.owner else "",
        secrecy=_secrecy(page, seat),
        shared=page.shared,
        is_premise=page.is_premise,
        writable=page.writable_by(seat),
        managed=page.managed_by(seat),
    )


def _secrecy(page: Page, seat: Seat) -> str:
    """Who else has been shown a page is no business of someone who only reads it."""
    if page.audience != AudienceKind.TABLE and not page.writable_by(seat):
        return "Shown to you"
    audience = page.seen_by
    if audience in (TABLE, GM_ONLY):
        return "" if audience == TABLE else "GM only"
    return f"Private: {listed(each.name for each in audience.seats)} + GM"
