from django.db import models
from django.utils import timezone

from characters.models.character import Character
from rpgtools import limits
from rpgtools.campaigns.models import (
    Archived,
    HasUid,
)


class SheetVersion(HasUid):
    character = models.ForeignKey(Character, models.CASCADE, related_name="versions")
    created = models.DateTimeField(default=timezone.now)
    author_name = models.CharField(max_length=limits.NAME)
    summary = models.CharField(max_length=limits.LINE)
    data = models.JSONField()  # a sheet file
    restored_from = models.DateTimeField(null=True)  # when the build that it went back to was saved

    archive = Archived()
