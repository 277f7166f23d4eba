from typing import NamedTuple

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from rpgtools import limits
from rpgtools.campaigns.models.archiving import Archived
from rpgtools.campaigns.models.base import HasUid
from rpgtools.campaigns.models.people import User
from rpgtools.campaigns.models.table import Campaign

MOST_ZOOM = 500


class Crop(NamedTuple):
    """A square of a picture, in percent: how much it is enlarged, and how far along it lies."""

    zoom: int = 100
    across: int = 50
    down: int = 25  # a face tends to be high in a tall picture


class Pictures(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        return super().get_queryset().defer("thumbnail", "data")


class Picture(HasUid):
    """Both files are WebP, and never change. `select_related` would load them: prefetch instead."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="pictures")
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="pictures")
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    size = models.PositiveIntegerField()  # of both files, in bytes
    # The thumbnail's `Crop`. With no zoom, the thumbnail shows the whole picture.
    zoom = models.PositiveSmallIntegerField(
        null=True, validators=[MinValueValidator(100), MaxValueValidator(MOST_ZOOM)]
    )
    across = models.PositiveSmallIntegerField(default=50, validators=[MaxValueValidator(100)])
    down = models.PositiveSmallIntegerField(default=50, validators=[MaxValueValidator(100)])
    thumbnail = models.BinaryField(max_length=limits.THUMBNAIL)
    data = models.BinaryField(max_length=limits.PICTURE)

    objects = Pictures()
    # An import makes what is left out anew, from the picture itself.
    archive = Archived(left_out=("owner", "width", "height", "size", "thumbnail"), since=2)

    class Meta:
        base_manager_name = "objects"
        constraints = [
            models.CheckConstraint(
                condition=Q(campaign=None, owner__isnull=False)
                | Q(campaign__isnull=False, owner=None),
                name="picture_in_a_campaign_or_owned",
            )
        ]

    # Written out, since a log draws hundreds and `reverse` is slow.
    def get_absolute_url(self) -> str:
        return f"/pictures/{self.uid}/"

    @property
    def thumbnail_url(self) -> str:
        return f"/pictures/{self.uid}/thumbnail/"

    @property
    def crop(self) -> Crop | None:
        return Crop(self.zoom, self.across, self.down) if self.zoom else None
