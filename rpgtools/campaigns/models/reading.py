"""What each seat has read. `read_marks` writes these rows, and `unread` counts from them."""

from django.db import models
from django.db.models import Q

from rpgtools.campaigns.models.archiving import NotArchived
from rpgtools.campaigns.models.journal import Entry
from rpgtools.campaigns.models.table import Scene, Seat

STARTS_READ = NotArchived("An imported log starts read.")


class ReadMark(models.Model):
    """How far a seat has read in one side scene's log, or with no scene in the table's."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="read_marks")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    through = models.BigIntegerField(default=0)  # an entry's id, which never leaves the server
    until = models.BigIntegerField(null=True)  # where it left the scene, so counting stops there
    # At the table: a "Previously…" that the seat has yet to put away.
    greeting = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")

    archive = STARTS_READ

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "scene"], name="one_read_mark"),
            models.UniqueConstraint(
                fields=["seat"], condition=Q(scene=None), name="one_read_mark_at_the_table"
            ),
        ]


class NewlyShared(models.Model):
    """An old entry that a seat has only now been let into, which its mark may have passed."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    after = models.BigIntegerField()  # the id of the last entry before it was shared

    archive = STARTS_READ

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "scene", "entry"], name="newly_shared_once")
        ]
