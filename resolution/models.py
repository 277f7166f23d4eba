from django.db import models
from django.db.models import Q
from django.utils import timezone

from characters.models import Character
from rpgtools import limits
from rpgtools.campaigns.models import (
    Archived,
    AudienceKind,
    Campaign,
    Entry,
    HasUid,
    NotArchived,
    Outcome,
    Scene,
    Scope,
    Seat,
)


class Progress(models.TextChoices):
    ASKED = "asked"  # a player has yet to answer
    WAITING = "waiting"  # for the GM to set the opposition
    TIED = "tied"  # logged, and the GM has yet to rule
    SETTLED = "settled"
    WITHDRAWN = "withdrawn"
    VOID = "void"


UNLOGGED = [Progress.ASKED, Progress.WAITING]
OPEN = [*UNLOGGED, Progress.TIED]


class Team(models.IntegerChoices):
    """Which side of a contest a character is on."""

    ALONE = 0  # a side of their own
    ACTING = 1
    OPPOSING = 2


class Contest(HasUid):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="contests", db_index=False)
    author = models.ForeignKey(Seat, models.CASCADE, related_name="contests")
    created = models.DateTimeField(default=timezone.now)
    progress = models.CharField(max_length=10, choices=Progress)
    request = models.CharField(max_length=16, blank=True)  # shared by those asked for together
    title = models.CharField(max_length=limits.LINE, blank=True)
    goal = models.CharField(max_length=limits.LINE, blank=True)
    summary = models.TextField(blank=True)  # what was asked or attempted, in words for its players
    audience = models.CharField(max_length=10, choices=AudienceKind)
    side_scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    scope = models.CharField(max_length=10, choices=Scope, default=Scope.TABLE)
    blind = models.BooleanField(default=False)
    opposed = models.BooleanField(default=False)
    terms = models.JSONField(default=dict)  # a snapshot of the system's form
    proposal = models.JSONField(default=dict)  # the whole form as a player sent it, to send again
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="contest")

    archive = Archived(uids=("request",), snapshots=("terms", "proposal"))

    class Meta:
        indexes = [models.Index(fields=["campaign", "progress"], name="contests_by_progress")]


class ContestReader(models.Model):
    """A chosen player, kept until the contest is logged."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="readers")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    archive = Archived()


class Side(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="sides")
    character = models.ForeignKey(Character, models.CASCADE, related_name="sides")
    choices = models.JSONField(default=dict)  # a snapshot of the system's form
    team = models.PositiveSmallIntegerField(choices=Team, default=Team.ALONE)
    asked = models.BooleanField(default=False)  # its player was asked for their choices
    awaited = models.BooleanField(default=False)  # and has yet to answer
    logged_name = models.CharField(max_length=limits.NAME, blank=True)  # as players read it
    logged_uid = models.CharField(max_length=16, blank=True)  # empty for someone unseen
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    archive = Archived(uids=("logged_uid",), snapshots=("choices",))

    class Meta:
        ordering = ["pk"]


class OpenNote(models.Model):
    """A player's private note, until a GM has dealt with it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="open_note")

    archive = Archived()


class Seed(models.Model):
    """The secret that dice are derived from. Its hash is shown before it is used."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seeds")
    for_gm = models.BooleanField()  # for hidden and blind dice, and disclosed to GMs only
    value = models.CharField(max_length=64, blank=True)  # empty if it stayed behind in an export
    hash = models.CharField(max_length=64)
    started = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)  # until then it is in use, and nobody is shown it

    archive = Archived()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "for_gm"], condition=Q(ended=None), name="one_seed_in_use"
            )
        ]


class ImportProgress(models.Model):
    """How far a browser's import has got. It is a row so that any worker can answer its page."""

    browser = models.CharField(max_length=64, primary_key=True)
    doing = models.CharField(max_length=limits.NAME)
    share = models.FloatField()
    updated = models.DateTimeField()

    archive = NotArchived("It belongs to no campaign.")
