import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from characters.models.character import Character
from rpgtools import limits
from rpgtools.campaigns.models import Archived, HasUid


class OrderedJSONField(models.JSONField):
    """Keeps the order of an object's keys, which PostgreSQL's jsonb would sort. Not for lookups."""

    def db_type(self, connection: BaseDatabaseWrapper) -> str | None:
        return "json" if connection.vendor == "postgresql" else super().db_type(connection)

    def get_db_prep_value(
        self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False
    ) -> str:
        return json.dumps(value)

    def from_db_value(self, value: Any, expression: Any, connection: BaseDatabaseWrapper) -> Any:
        return json.loads(value) if isinstance(value, str) else value  # psycopg has parsed json


class SheetVersion(HasUid):
    character = models.ForeignKey(Character, models.CASCADE, related_name="versions")
    created = models.DateTimeField(default=timezone.now)
    author_name = models.CharField(max_length=limits.NAME)
    summary = models.CharField(max_length=limits.LINE)
    data = OrderedJSONField()  # a sheet file
    restored_from = models.DateTimeField(null=True)  # when the build that it went back to was saved

    archive = Archived()
