"""The journal. `visible_to` is the only way to read it."""

from typing import Any, Self

from django.db import models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.backends.ddl_references import Statement
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from rpgtools import limits
from rpgtools.campaigns.models.archiving import Archived, NotArchived
from rpgtools.campaigns.models.base import HasUid
from rpgtools.campaigns.models.table import Campaign, GameSession, Scene, Seat


class AudienceKind(models.TextChoices):
    """Who may know that an entry exists. GMs always may."""

    TABLE = "table", "The whole table"
    CHOSEN = "chosen", "Chosen players"
    GM = "gm", "The GM only"


class Scope(models.TextChoices):
    """Whose log an entry is in."""

    TABLE = "table"
    SCENE = "scene"  # a side scene's, for everyone in it
    NARROW = "narrow"  # a side scene's, for fewer: it stays so when the scene is shared


class Reach(models.TextChoices):
    """Who, within an entry's audience, may read one part of it."""

    ALL = "all"
    SEAT = "seat"  # one player, and the GMs
    GM = "gm"
    PLAYERS = "players"  # players only: the wording with false names
    TWIN = "twin"  # GMs only: the same wording with true names


class Outcome(models.TextChoices):
    SUCCESS = "success"
    FAILURE = "failure"
    WIN = "win"
    LOSS = "loss"
    TIE = "tie", "Evenly matched"


class TextScan(models.Index):
    """An index that ends in a text column, so that a search can scan the text without the rows.

    Only SQLite gets that column: PostgreSQL refuses index rows as long as a message can be.
    """

    def create_sql(
        self, model: Any, schema_editor: BaseDatabaseSchemaEditor, using: str = "", **options: Any
    ) -> Statement:
        fields = self.fields if schema_editor.connection.vendor == "sqlite" else self.fields[:-1]
        index = models.Index(fields=fields, name=self.name)
        return index.create_sql(model, schema_editor, using, **options)


def _in_audience(seat: Seat, entry: str, audience: str) -> Q:
    named = Reader.objects.filter(entry=OuterRef(entry), seat=seat)
    return Q(**{audience: AudienceKind.TABLE}) | Q(Exists(named))


class Entries(models.QuerySet["Entry"]):
    def visible_to(self, seat: Seat) -> Self:
        entries = self.filter(campaign=seat.campaign_id)
        return entries if seat.is_gm else entries.filter(_in_audience(seat, "pk", "audience"))

    def in_log(self, side_scene_id: int | None) -> Self:
        """One side scene's, or the table's."""
        if side_scene_id is None:
            return self.filter(scope=Scope.TABLE)
        return self.filter(scene=side_scene_id).exclude(scope=Scope.TABLE)

    def in_view(self, seat: Seat) -> Self:
        """What the seat may read of the log that it is looking at."""
        return self.visible_to(seat).in_log(seat.side_scene_id)


class Entry(HasUid):
    """One thing that happened. Appended under the campaign’s lock, so ids order them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="entries", db_index=False)
    scene = models.ForeignKey(
        Scene, models.CASCADE, null=True, related_name="entries", db_index=False
    )
    scope = models.CharField(max_length=10, choices=Scope, default=Scope.TABLE)
    kind = models.CharField(max_length=40)
    created = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(Seat, models.CASCADE, related_name="entries", db_index=False)
    author_name = models.CharField(max_length=limits.NAME)
    target = models.ForeignKey(
        "self", models.CASCADE, null=True, related_name="followers", db_index=False
    )
    # Only the audience and the voided mark ever change.
    audience = models.CharField(max_length=10, choices=AudienceKind)
    reader_names = models.TextField(blank=True)
    voided = models.BooleanField(default=False)

    objects = Entries.as_manager()
    archive = Archived(not_empty=("kind", "author_name"))

    class Meta:
        # Each ends in the id, so that a page is read off it in order. Each has the campaign,
        # which every query names, so that SQLite prefers it to the first without statistics.
        indexes = [
            models.Index(fields=["campaign", "id"], name="entries_in_order"),
            models.Index(fields=["campaign", "kind", "id"], name="entries_by_kind"),
            models.Index(fields=["campaign", "scope", "id"], name="entries_by_scope"),
            models.Index(fields=["campaign", "created", "id"], name="entries_by_time"),
            models.Index(fields=["session", "campaign", "id"], name="entries_by_session"),
            models.Index(fields=["scene", "campaign", "id"], name="entries_by_scene"),
            models.Index(fields=["author", "campaign", "id"], name="entries_by_author"),
            models.Index(fields=["target", "campaign", "id"], name="entries_by_target"),
        ]

    @property
    def side_scene_id(self) -> int | None:
        return None if self.scope == Scope.TABLE else self.scene_id


class Reader(models.Model):
    """One of an entry's chosen players."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="readers", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    archive = Archived()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "seat"], name="one_reader")]


class Parts(models.QuerySet["Part"]):
    def visible_to(self, seat: Seat) -> Self:
        parts = self.filter(campaign=seat.campaign_id)
        if seat.is_gm:
            return parts.exclude(reach=Reach.PLAYERS)
        return parts.filter(
            Q(reach__in=[Reach.ALL, Reach.PLAYERS]) | Q(reach=Reach.SEAT, seat=seat),
            _in_audience(seat, "entry", "entry__audience"),
            sealed=False,
        )


class Part(models.Model):
    """One piece of an entry, with who may read it and the columns that searches use."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="parts")
    reach = models.CharField(max_length=10, choices=Reach)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+", db_index=False)
    sealed = models.BooleanField(default=False)  # a blind result: for GMs, until revealed
    data = models.JSONField()  # the shown fields of `Words`
    # The character that it is about, by the id that its readers know: a false name has its own.
    subject = models.CharField(max_length=16, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    rolled = models.BooleanField(default=False)
    # Marks, which later entries change: see resolution/contests/standing.py.
    standing = models.CharField(max_length=10, choices=Outcome, blank=True)  # the outcome now
    revised = models.JSONField(null=True)  # words that are read in the place of those in `data`
    folded = models.TextField()

    objects = Parts.as_manager()
    # What is left out follows from the rest of the log.
    archive = Archived(uids=("subject",), left_out=("folded", "rolled", "standing", "revised"))

    class Meta:
        indexes = [
            TextScan(fields=["campaign", "entry", "folded"], name="parts_in_order"),
            models.Index(fields=["campaign", "subject", "entry"], name="parts_by_subject"),
            models.Index(fields=["campaign", "standing", "entry"], name="parts_by_standing"),
            # Without it, deleting a seat would read every part of every campaign.
            models.Index(fields=["seat"], condition=Q(seat__isnull=False), name="parts_by_seat"),
        ]


class Action(models.Model):
    """The key of something that has been done, so that it is done only once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, db_index=False)
    key = models.CharField(max_length=64)
    created = models.DateTimeField(null=True, default=timezone.now)  # unknown from version 0.1.0
    # How it was answered, where a plain "done" would mislead whoever sends it again.
    led_to = models.TextField(blank=True)
    invalid = models.BooleanField(default=False)

    archive = NotArchived("A retry is sent to the same campaign, never to a copy.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_action"),
            models.UniqueConstraint(
                fields=["key"], condition=Q(campaign=None), name="one_action_outside_campaigns"
            ),
        ]
