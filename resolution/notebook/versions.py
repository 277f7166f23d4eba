"""A page's earlier versions. It is saved as one types, so one version takes in many saves."""

from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from resolution.notebook.models import Page, PageVersion
from rpgtools import limits
from rpgtools.campaigns.models import Seat
from rpgtools.text import shared_ends

SITTING = timedelta(minutes=10)  # the longest that one version goes on taking in saves
MOST_LOST = 100  # characters; a save that takes away more begins a new version


def visible_to(seat: Seat, page: Page) -> QuerySet[PageVersion]:
    """Newest first. What was taken out of a page is not for those who only read it."""
    rows = page.versions.order_by("-saved", "-pk")
    if seat.is_gm:
        return rows
    rows = rows.filter(gm_only=False)
    if page.managed_by(seat):
        return rows
    return rows.filter(withheld=False) if page.shared else rows.none()


def record(page: Page, author: Seat, *, gm_only: bool, apart: bool = False) -> None:
    """Note what a section says now. With `apart`, what it said before stays a version for sure."""
    title, text = ("", page.gm_text) if gm_only else (page.title, page.text)
    rows = page.versions.filter(gm_only=gm_only).order_by("pk")
    last = rows.last()
    if last and not apart and _goes_on(last, author, text):
        rows.filter(pk=last.pk).update(title=title, text=text, saved=timezone.now())
        return
    page.versions.create(gm_only=gm_only, author=author, title=title, text=text)
    total, surplus = 0, []
    for count, (pk, size) in enumerate(rows.reverse().values_list("pk", Length("text")), 1):
        total += size
        if count > limits.PAGE_VERSIONS or total > limits.PAGE_HISTORY:
            surplus.append(pk)
    rows.filter(pk__in=surplus).delete()


def withhold(page: Page) -> None:
    """The page has new readers or writers, who get nothing from before."""
    rows = page.versions.filter(gm_only=False).order_by("pk")
    if now := rows.only("pk").last():
        rows.exclude(pk=now.pk).update(withheld=True)


def _goes_on(last: PageVersion, author: Seat, text: str) -> bool:
    """Whether this is more of the same writing, in which nothing much is lost."""
    if last.author_id != author.pk or timezone.now() - last.begun > SITTING:
        return False
    start, end = shared_ends(last.text, text)
    return len(last.text) - start - end <= min(MOST_LOST, len(last.text) // 3)
