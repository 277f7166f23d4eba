"""Which rows and columns make up a campaign, found from the models, so a new system needs no code.

A model is a campaign's if foreign keys lead from it to `Campaign`. It goes into the archive only
if it says so, with `archive = Archived()`.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import models

from rpgtools import limits
from rpgtools.campaigns.models import Archived, Campaign, Part, new_token, new_uid

Model = type[models.Model]
Column = models.Field[Any, Any]

CAMPAIGN = Campaign._meta.label_lower


@dataclass(frozen=True)
class Table:
    model: Model
    path: tuple[str, ...]  # the foreign keys that lead to the campaign

    @property
    def name(self) -> str:
        return self.model._meta.label_lower

    @property
    def declared(self) -> Archived:
        declared: Archived = vars(self.model)["archive"]
        return declared

    def rows(self, campaign_id: int) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(**{"__".join(self.path) or "pk": campaign_id})

    @cached_property
    def columns(self) -> list[Column]:
        """Those in the archive, besides the row's number."""
        unsaid = [*self.defaulted, self.to_campaign]
        return [field for field in self._fields if field not in unsaid]

    @cached_property
    def defaulted(self) -> list[Column]:
        """Those that an import gives their defaults: what is left out, and every random id."""
        return [
            field
            for field in self._fields
            if field.name in self.declared.left_out
            or (field.default in (new_uid, new_token) and not is_uid(field))
        ]

    @cached_property
    def written(self) -> list[Column]:
        """All that an import writes, besides the row's id."""
        return [*self.columns, *self.defaulted, *filter(None, [self.to_campaign])]

    @cached_property
    def to_campaign(self) -> Column | None:
        """Its own key to the campaign, which goes without saying in an archive."""
        return next((field for field in self._fields if (field.name,) == self.path), None)

    @cached_property
    def references(self) -> dict[str, str]:
        """The table that each foreign key points into."""
        keys = (field for field in self.columns if isinstance(field, models.ForeignKey))
        return {key.name: key.remote_field.model._meta.label_lower for key in keys}

    @cached_property
    def keys(self) -> list["models.ForeignKey[Any, Any]"]:
        """All its foreign keys, archived or not."""
        return [f for f in self.model._meta.concrete_fields if isinstance(f, models.ForeignKey)]

    @cached_property
    def is_bulky(self) -> bool:
        """Whether a row may be as large as a picture, a page or a sheet, so few go in a batch."""
        fields = self.model._meta.concrete_fields
        bounded = getattr(vars(self.model).get("archive"), "snapshots", ())
        if self.model._meta.app_label == "notebook":
            return any(field.max_length == limits.PAGE for field in fields)
        return self.model is not Part and any(
            isinstance(field, models.BinaryField | models.JSONField) and field.name not in bounded
            for field in fields
        )

    @property
    def _fields(self) -> list[Column]:
        if not isinstance(self.model._meta.pk, models.AutoField):
            raise ImproperlyConfigured(f"To be archived, {self.name} needs an automatic id.")
        return [field for field in self.model._meta.concrete_fields if not field.primary_key]


def label(field: Column) -> str:
    return f"{field.model._meta.label_lower}.{field.name}"


def is_uid(field: Column) -> bool:
    return field.name in vars(field.model)["archive"].uids


def is_snapshot(field: Column) -> bool:
    return field.name in vars(field.model)["archive"].snapshots


@cache
def owned(system: str) -> list[Table]:
    """Every table that a campaign of this system can have rows in."""
    candidates = [
        model
        for model in apps.get_models(include_auto_created=True)
        if getattr(model._meta.app_config, "system", system) == system and not model._meta.proxy
    ]
    paths: dict[Model, tuple[str, ...]] = {Campaign: ()}
    # Shortest paths first. An optional key counts only if it is to the campaign itself.
    while found := {
        model: path for model in candidates if model not in paths and (path := _step(model, paths))
    }:
        paths |= found
    return [Table(model, paths[model]) for model in candidates if model in paths]


def archived(system: str) -> list[Table]:
    return [t for t in owned(system) if isinstance(vars(t.model).get("archive"), Archived)]


def parents_first(tables: list[Table]) -> list[Table]:
    """Each after those that it points at. Where keys form a circle, optional ones point ahead."""
    placed, waiting = [], sorted(tables, key=lambda table: len(table.path))

    def waits(table: Table, *, unless_optional: bool) -> bool:
        others = {each.model for each in waiting} - {table.model}
        keys = (key for key in table.keys if key.related_model in others)
        return any(not (unless_optional and key.null) for key in keys)

    while waiting:
        free = (table for table in waiting if not waits(table, unless_optional=False))
        nearly = (table for table in waiting if not waits(table, unless_optional=True))
        placed.append(next(free, None) or next(nearly))
        waiting.remove(placed[-1])
    return placed


def _step(model: Model, paths: dict[Model, tuple[str, ...]]) -> tuple[str, ...]:
    for key in model._meta.concrete_fields:
        target = key.remote_field.model if isinstance(key, models.ForeignKey) else None
        if target in paths and (target is Campaign or not key.null):
            return (key.name, *paths[target])
    return ()
