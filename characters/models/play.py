"""What a character gathers in play and in preparation."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from characters.models.character import Character
from rpgtools import limits
from rpgtools.campaigns.models import (
    Archived,
    Entry,
    HasUid,
    Scene,
)


class Appearance(models.Model):
    """A character in a scene's own cast. Members' PCs are in a side scene without one."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="appearances")

    archive = Archived(since=2)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scene", "character"], name="one_appearance")
        ]


class HeldChange(HasUid):
    """A change made in a side scene, which waits for the GM because outsiders would read it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="held_changes")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=40)  # see `held_changes.kinds`
    detail = models.CharField(max_length=limits.LINE)
    cause = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")

    archive = Archived(since=2)


class Status(HasUid):
    """A temporary fact in free text, such as "wounded". Anyone who knows the character sees it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="statuses")
    text = models.CharField(max_length=limits.NAME)

    archive = Archived(not_empty=("text",))

    class Meta:
        ordering = ["pk"]


class Tag(models.Model):
    """A word by which the GMs find an NPC. No player ever learns of it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="tags", db_index=False)
    text = models.CharField(max_length=limits.NPC_TAG)

    archive = Archived(not_empty=("text",), since=2)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "text"], name="one_npc_tag")]


class Move(HasUid):
    """A set of choices that is kept for a character: under a name, or unasked in a role."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="moves")
    name = models.CharField(max_length=limits.NAME, blank=True)
    role = models.CharField(max_length=15, blank=True)  # one of the system's `move_roles`
    choices = models.JSONField()  # a snapshot of the system's `move_type`
    saved = models.DateTimeField(default=timezone.now)  # says which renames it has followed

    archive = Archived(since=2)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=Q(name="") ^ Q(role=""), name="a_name_or_a_role"),
            models.UniqueConstraint(fields=["character", "role", "name"], name="one_move"),
        ]
