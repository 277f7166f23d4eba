"""The notebook's rows. Read pages through `visible_to`, and give templates `visibility.see`."""

from collections.abc import Mapping
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from resolution.notebook.places import without_pictures
from rpgtools import limits
from rpgtools.campaigns.audiences import TABLE, Audience, only
from rpgtools.campaigns.models import Archived, AudienceKind, Campaign, Entry, HasUid, Picture, Seat
from rpgtools.prose.links import unlinked
from rpgtools.text import MOST_COMPOSED, fold

SEARCHED = {"folded": ("title", "tags", "text"), "gm_folded": ("gm_text",)}


def searchable(page: Mapping[str, Any], changed: Mapping[str, Any] | None = None) -> dict[str, str]:
    """The folded columns of a page with these values; with `changed`, only those that change.

    The name behind a link's words is left out, since it may be a secret.
    """
    columns = {}
    for column, names in SEARCHED.items():
        if changed is None or changed.keys() & set(names):
            texts = ({**page, **(changed or {})}[name] for name in names)
            folded = "\n".join(fold(unlinked(without_pictures(text))) for text in texts)
            columns[column] = folded[: MOST_COMPOSED * limits.PAGE]
    return columns


class Pages(models.QuerySet["Page"]):
    def visible_to(self, seat: Seat) -> Self:
        """The pages that this seat may read, all but their GM-only sections."""
        pages = self.filter(campaign=seat.campaign_id, deleted=None).defer(*SEARCHED)
        if seat.is_gm:
            return pages
        named = PageReader.objects.filter(seat=seat.pk).values("page")
        return pages.filter(Q(audience=AudienceKind.TABLE) | Q(owner=seat.pk) | Q(pk__in=named))

    def restorable_by(self, seat: Seat) -> Self:
        pages = self.filter(campaign=seat.campaign_id, deleted__isnull=False).defer(*SEARCHED)
        return pages if seat.is_gm else pages.filter(owner=seat.pk)


class Page(HasUid):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    # The player whose page it is. None is the GMs', so that it never goes with a change of role.
    owner = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="pages")
    # Two may have one title: a refusal would tell of a secret page.
    title = models.CharField(max_length=limits.LINE)
    tags = models.CharField(max_length=limits.PAGE_TAGS, blank=True)  # as typed, between commas
    text = models.TextField(max_length=limits.PAGE, blank=True)
    gm_text = models.TextField(max_length=limits.PAGE, blank=True)
    audience = models.CharField(max_length=10, choices=AudienceKind, default=AudienceKind.GM)
    shared = models.BooleanField(default=False)  # all its readers can write on it
    is_diary = models.BooleanField(default=False)
    is_premise = models.BooleanField(default=False)
    deleted = models.DateTimeField(null=True)
    # What a search looks through: see `searchable`.
    folded = models.TextField(default="")
    gm_folded = models.TextField(default="")

    objects = Pages.as_manager()
    archive = Archived(
        uids=("uid",), not_empty=("title",), left_out=("folded", "gm_folded"), since=2
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(is_premise=True), name="one_premise"
            ),
            models.UniqueConstraint(
                fields=["owner"], condition=Q(is_diary=True, deleted=None), name="one_diary"
            ),
            models.CheckConstraint(
                condition=Q(is_premise=False)
                | Q(audience=AudienceKind.TABLE, owner=None, deleted=None),
                name="the_premise_is_the_gms_page_for_everyone",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def seen_by(self) -> Audience:
        if self.audience == AudienceKind.TABLE:
            return TABLE
        seats = [self.owner, *(reader.seat for reader in self.readers.all())]
        return only(*(seat for seat in seats if seat and seat.active))

    def managed_by(self, seat: Seat) -> bool:
        """Whether that seat may show it, choose its readers and delete it."""
        return seat.is_gm or self.owner_id == seat.pk

    def writable_by(self, reader: Seat) -> bool:
        return self.shared or self.managed_by(reader)


class PageReader(models.Model):
    page = models.ForeignKey(Page, models.CASCADE, related_name="readers", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    archive = Archived(since=2)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "seat"], name="one_page_reader")]


class PageVersion(HasUid):
    """One section of a page as it stood. The latest is what the page says now.

    The two sections have versions of their own, so that players can't count the GM's.
    """

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    gm_only = models.BooleanField(default=False)
    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    begun = models.DateTimeField(default=timezone.now)
    saved = models.DateTimeField(default=timezone.now)
    title = models.CharField(max_length=limits.LINE, blank=True)
    text = models.TextField(max_length=limits.PAGE, blank=True)
    # It is from before the page got more readers or writers, and so for its owner and the GMs.
    withheld = models.BooleanField(default=False)

    archive = Archived(since=2)


class PagePicture(HasUid):
    page = models.ForeignKey(Page, models.CASCADE, related_name="pictures")
    picture = models.OneToOneField(Picture, models.CASCADE, related_name="on_page")
    gm_only = models.BooleanField(default=False)
    # By which the text places it. Each section counts its own, so that no gap tells of the GM's.
    number = models.PositiveSmallIntegerField(default=1)
    caption = models.CharField(max_length=limits.LINE, blank=True)

    archive = Archived(since=2)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["page", "gm_only", "number"], name="one_picture_number")
        ]


class OldName(models.Model):
    """What a page or a character used to be called. Links by it work for those who knew it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    subject = models.CharField(max_length=16)
    key = models.CharField(max_length=limits.LINE)
    ended = models.DateTimeField(default=timezone.now)
    # Who knew it besides the GMs: everyone, or else this player, if any.
    everyone = models.BooleanField(default=False)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")

    archive = Archived(uids=("subject",), since=2)


class Mention(models.Model):
    """A page's section, a post or a prepared scene has a [[link]] with this key."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=limits.LINE)
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="mentions")
    gm_only = models.BooleanField(default=False)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="mentions")
    prepared = models.ForeignKey(
        "preparing.PreparedScene", models.CASCADE, null=True, related_name="mentions"
    )

    archive = Archived(since=2)

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="mentions_by_key")]
