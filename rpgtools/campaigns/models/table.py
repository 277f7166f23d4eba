from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rpgtools import limits
from rpgtools.campaigns import games
from rpgtools.campaigns.models.archiving import Archived, NotArchived
from rpgtools.campaigns.models.base import HasUid, new_token, new_uid
from rpgtools.campaigns.models.people import User

if TYPE_CHECKING:
    from rpgtools.campaigns.visible_entries import Reading
    from rpgtools.campaigns.visible_scenes import VisibleScene


class Campaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(purge_after=None)


class Campaign(HasUid):
    name = models.CharField(max_length=limits.NAME)
    system = models.CharField(max_length=30)
    created = models.DateTimeField(default=timezone.now)
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    open_sheets = models.BooleanField(default=False)  # players may read each other's sheets
    # Where play stands now. A campaign always has a game session, so play never waits for one.
    session = models.ForeignKey("GameSession", models.SET_NULL, null=True, related_name="+")
    scene = models.ForeignKey("Scene", models.SET_NULL, null=True, related_name="+")
    # Set while it is half imported or half deleted, which hides it. After this time, whatever
    # there is of it is removed. See resolution/archive/saving.py and deleting.py.
    purge_after = models.DateTimeField(null=True)
    is_demo = models.BooleanField(default=False)  # from the home page and not kept, so it expires
    is_relayed = models.BooleanField(default=False)  # its log is sent on, as by a webhook

    objects = Campaigns()
    with_hidden = models.Manager["Campaign"]()
    archive = Archived(left_out=("purge_after", "is_demo", "is_relayed"), not_empty=("name",))

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.uid])

    @property
    def game(self) -> games.Game:
        return games.get(self.system)

    @property
    def invitation_path(self) -> str:
        return reverse("join", args=[self.invitation])


class GameSession(HasUid):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME, blank=True)
    started = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)

    archive = Archived()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_session")]

    def __str__(self) -> str:
        return f"Session {self.number}" + (f": {self.name}" if self.name else "")


class Scene(HasUid):
    """The table's scenes follow one another. Side scenes run beside them, for their members.

    Read a side scene through `visible_scenes`: even its name is a secret.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="scenes")
    name = models.CharField(max_length=limits.NAME)
    is_side = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    shared = models.BooleanField(default=False)  # with the whole table, which closes it for good

    archive = Archived(not_empty=("name",))

    class Meta:
        indexes = [
            models.Index(fields=["campaign"], condition=models.Q(is_side=True), name="side_scenes")
        ]

    def __str__(self) -> str:
        return self.name


class Seat(HasUid):
    """A place at one campaign's table. Characters and audiences point here, never at users."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=limits.NAME)
    is_gm = models.BooleanField(default=False)
    active = models.BooleanField(default=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # Changes whenever what this seat's panels show has changed, and at no other time.
    revision = models.CharField(max_length=16, default=new_uid)
    patch = models.TextField(blank=True)  # what that change was, if it was small: see `staleness`

    archive = Archived(uids=("uid",), not_empty=("name",), left_out=("patch",))

    # Set on the seat that a request acts as.
    holding: "Holding"
    side_scene: "VisibleScene | None" = None  # where it reads and acts; None is the table
    reading: "Reading | None" = None  # see `visible_entries.read_as_one`

    def __str__(self) -> str:
        return self.name

    @property
    def side_scene_id(self) -> int | None:
        return self.side_scene.pk if self.side_scene else None

    @property
    def link_path(self) -> str:
        return reverse("seat_link", args=[self.token])

    @property
    def watched(self) -> bool:
        """Whether a GM is using "View as" on this seat, which is read-only."""
        return hasattr(self, "holding") and self.holding.seat_id != self.pk

    @property
    def in_one_browser(self) -> bool:
        """Its only holder is the guest who is asking, so it would be lost with their cookie."""
        usernames = self.holdings.values_list("user__username", flat=True)
        return not self.watched and list(usernames) == [None]


class Member(models.Model):
    """A player who is in a side scene, or has been."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="members", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="memberships")
    # Once they have left, the name that the scene had then.
    left_as = models.CharField(max_length=limits.NAME, blank=True)

    archive = Archived(since=2)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "seat"], name="one_member")]


class Holding(models.Model):
    """A user's revocable hold on a seat."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="holdings")
    user = models.ForeignKey(User, models.CASCADE, related_name="holdings")
    chosen = models.DateTimeField(default=timezone.now)  # a user acts as their latest choice
    # The key of the form that made the seat, so that a double tap makes only one.
    made_with = models.CharField(max_length=64, unique=True, null=True)

    archive = NotArchived("It names a user, and users belong to a site.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "seat"], name="one_holding")]


class Tombstone(models.Model):
    """An id or a token from a deleted campaign, so that its addresses can say what happened."""

    key = models.CharField(max_length=32, db_index=True)

    archive = NotArchived("Its campaign is gone.")
