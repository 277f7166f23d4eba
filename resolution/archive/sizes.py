"""How much each campaign holds, for a host who is short of room."""

from collections import Counter

from django.db import models
from django.db.models.functions import Cast, Coalesce, Length

from resolution.archive.tables import Column, owned
from rpgtools.campaigns import games

NUMBER = 8  # bytes counted for a number, a time or a key


def of_every_campaign() -> Counter[int]:
    """Roughly in bytes, by campaign id: its rows' contents, without the database's indexes."""
    sizes = Counter[int]()
    for table in {table for game in games.all_games() for table in owned(game.key)}:
        row = sum(map(_size, table.model._meta.concrete_fields), models.Value(0))
        campaigns = table.model._base_manager.order_by().values_list("__".join(table.path) or "pk")
        sizes.update(dict(campaigns.annotate(bytes_held=models.Sum(row))))
    return sizes


def _size(column: Column) -> models.Expression:
    if isinstance(column, models.JSONField):
        return Coalesce(Length(Cast(column.name, models.TextField())), 0)
    if isinstance(column, models.CharField | models.TextField | models.BinaryField):
        return Coalesce(Length(column.name), 0)
    return models.Value(NUMBER)
