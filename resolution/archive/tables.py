"""Which rows and columns make up a campaign, found from the models, so a new system needs no code.

A model is a campaign's if foreign keys lead from it to `Campaign`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import models

from rpgtools.campaigns.models import Campaign, new_token, new_uid

Model = type[models.Model]
Column = models.Field[Any, Any]

# Besides these, two things stay behind: the value of a seed in use (see `writing`), and every
# column that defaults to a random id or token, which an import makes anew. That covers uids,
# the invitation, seat tokens and revisions.
LEFT_OUT = {
    "campaigns.user": "people belong to a site; on another, they claim their seats by new links",
    "campaigns.holding": "which user holds which seat",
    "campaigns.action": "keys that stop a retry from counting twice",
    "characters.character.owner": "only a character outside any campaign has one",
    "campaigns.part.folded": "made again from the part's words",
    "campaigns.part.rolled": "likewise",
}

# Columns that name something by a uid rather than by a foreign key, and those that they name.
# The archive has a numbered stand-in for each value, and an import has a new uid for each stand-in.
STAND_INS = {
    "campaigns.seat.uid",
    "campaigns.part.subject",
    "characters.character.uid",
    "characters.character.alias_uid",
    "resolution.contest.request",
    "resolution.side.logged_uid",
}
# Snapshots of forms, whose names and values may start with one of those uids.
FORMS = {"resolution.contest.terms", "resolution.contest.proposal", "resolution.side.choices"}


@dataclass(frozen=True)
class Table:
    model: Model
    path: tuple[str, ...]  # the foreign keys that lead to the campaign

    @property
    def name(self) -> str:
        return self.model._meta.label_lower

    def rows(self, campaign_id: int) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(**{"__".join(self.path) or "pk": campaign_id})

    @cached_property
    def columns(self) -> list[Column]:
        """Those in the archive, besides the row's number."""
        kept = (field for field in self._fields if label(field) not in LEFT_OUT)
        return [field for field in kept if field not in self.minted and field != self.to_campaign]

    @cached_property
    def minted(self) -> list[Column]:
        random = (field for field in self._fields if field.default in (new_uid, new_token))
        return [field for field in random if label(field) not in STAND_INS]

    @cached_property
    def to_campaign(self) -> Column | None:
        """Its own key to the campaign, which goes without saying in an archive."""
        return next((field for field in self._fields if (field.name,) == self.path), None)

    @cached_property
    def references(self) -> dict[str, str]:
        """The table that each foreign key points into."""
        keys = (field for field in self.columns if isinstance(field, models.ForeignKey))
        return {key.name: key.remote_field.model._meta.label_lower for key in keys}

    @property
    def _fields(self) -> list[Column]:
        if not isinstance(self.model._meta.pk, models.AutoField):
            raise ImproperlyConfigured(f"To be archived, {self.name} needs an automatic id.")
        return [field for field in self.model._meta.concrete_fields if not field.primary_key]


def label(field: Column) -> str:
    return f"{field.model._meta.label_lower}.{field.name}"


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
    return [table for table in owned(system) if table.name not in LEFT_OUT]


def _step(model: Model, paths: dict[Model, tuple[str, ...]]) -> tuple[str, ...]:
    for key in model._meta.concrete_fields:
        target = key.remote_field.model if isinstance(key, models.ForeignKey) else None
        if target in paths and (target is Campaign or not key.null):
            return (key.name, *paths[target])
    return ()


class Renaming:
    """Gives each id one new name, wherever it turns up."""

    def __init__(self, make: Callable[[int], str]) -> None:
        self.make = make
        self.names: dict[str, str] = {}

    def for_column(self, field: Column) -> Callable[[Any], Any] | None:
        if label(field) in STAND_INS:
            return (lambda uid: uid and self._id(uid)) if field.blank else self._id
        return self._form if label(field) in FORMS else None

    def _id(self, uid: str) -> str:
        if uid not in self.names:
            self.names[uid] = self.make(len(self.names) + 1)
        return self.names[uid]

    def _form(self, form: dict[str, list[str]]) -> dict[str, list[str]]:
        return {self._start(name): list(map(self._start, form[name])) for name in form}

    def _start(self, text: str) -> str:
        start = text[:16]
        return self.names[start] + text[16:] if len(start) == 16 and start in self.names else text
