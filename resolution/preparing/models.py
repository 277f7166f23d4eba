from django.db import models
from django.urls import reverse

from characters.models import Character
from rpgtools import limits
from rpgtools.campaigns.models import Archived, Campaign, HasUid, Scene, Seat


class PreparedScene(HasUid):
    """Only GMs ever read one. Starting it makes a `Scene`, and leaves this as it is."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prepared_scenes")
    position = models.PositiveSmallIntegerField()  # lowest first
    title = models.CharField(max_length=limits.NAME)
    text = models.TextField(max_length=limits.POST, blank=True)  # to read out
    notes = models.TextField(max_length=limits.NOTES, blank=True)
    is_side = models.BooleanField(default=False)

    archive = Archived(not_empty=("title",), since=2)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("prepared_scene", args=[self.campaign.uid, self.uid])


class Role(models.Model):
    """An NPC in a prepared scene's cast."""

    prepared = models.ForeignKey(
        PreparedScene, models.CASCADE, related_name="roles", db_index=False
    )
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    revealed = models.BooleanField(default=False)  # as the scene starts, if they are hidden then

    archive = Archived(since=2)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["prepared", "character"], name="one_role")]


class PlannedMember(models.Model):
    """A player who is to be in it, if it starts as a side scene."""

    prepared = models.ForeignKey(
        PreparedScene, models.CASCADE, related_name="members", db_index=False
    )
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    archive = Archived(since=2)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["prepared", "seat"], name="one_planned_member")
        ]


class Run(models.Model):
    """One time that a prepared scene was started."""

    prepared = models.ForeignKey(PreparedScene, models.CASCADE, related_name="runs")
    scene = models.OneToOneField(Scene, models.CASCADE, related_name="+")

    archive = Archived(since=2)
