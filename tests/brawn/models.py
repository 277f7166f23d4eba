from django.db import models

from rpgtools.campaigns.models import Archived


class Body(models.Model):
    character = models.OneToOneField("characters.Character", models.CASCADE, related_name="body")
    brawn = models.PositiveSmallIntegerField(default=0)

    archive = Archived()


class Tattoo(models.Model):
    """A picture, so that the archive's tests have a binary column."""

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="tattoos")
    image = models.BinaryField(max_length=600_000)

    archive = Archived(since=2)
