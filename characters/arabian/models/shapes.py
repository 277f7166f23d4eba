"""Columns that a campaign's lists and a character's sheet have in common."""

from collections.abc import Iterable

from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import models

from characters.arabian.rules.sheet import HIGHEST_RANK, NAME_LENGTH, NOTE_LENGTH, Vocation


def between(low: int, high: int) -> list[BaseValidator]:
    """Checked when a campaign's archive is imported."""
    return [MinValueValidator(low), MaxValueValidator(high)]


class Named(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        abstract = True
        ordering = ["pk"]


class VocationTerms(Named):
    perk = models.CharField(max_length=NOTE_LENGTH, blank=True)
    starts_with = models.PositiveSmallIntegerField(default=2, validators=between(0, 5))
    combat_points = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_RANK))
    non_combat_points = models.PositiveSmallIntegerField(
        default=0, validators=between(0, HIGHEST_RANK)
    )
    free_points = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_RANK))
    extra_major = models.PositiveSmallIntegerField(default=0, validators=between(0, 3))
    extra_minor = models.PositiveSmallIntegerField(default=0, validators=between(0, 3))

    class Meta(Named.Meta):
        abstract = True

    def vocation(self, specializations: Iterable[str] = ()) -> Vocation:
        terms = {field.name: getattr(self, field.name) for field in VocationTerms._meta.fields}
        return Vocation(**terms, specializations=tuple(specializations))

    @staticmethod
    def columns(vocation: Vocation) -> dict[str, object]:
        return {field.name: getattr(vocation, field.name) for field in VocationTerms._meta.fields}


class Gear(Named):
    combat = models.BooleanField(default=False)
    link = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta(Named.Meta):
        abstract = True


class Ranked(Named):
    rank = models.PositiveSmallIntegerField(default=1, validators=between(1, HIGHEST_RANK))

    class Meta(Named.Meta):
        abstract = True
