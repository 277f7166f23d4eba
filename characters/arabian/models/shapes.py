"""Columns that a campaign's lists and a character's sheet have in common."""

from collections.abc import Iterable

from django.db import models

from characters.arabian.rules.sheet import NAME_LENGTH, NOTE_LENGTH, Vocation


class Named(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        abstract = True
        ordering = ["pk"]


class VocationTerms(Named):
    perk = models.CharField(max_length=NOTE_LENGTH, blank=True)
    starts_with = models.PositiveSmallIntegerField(default=2)
    combat_points = models.PositiveSmallIntegerField(default=0)
    non_combat_points = models.PositiveSmallIntegerField(default=0)
    free_points = models.PositiveSmallIntegerField(default=0)
    extra_major = models.PositiveSmallIntegerField(default=0)
    extra_minor = models.PositiveSmallIntegerField(default=0)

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
    rank = models.PositiveSmallIntegerField(default=1)

    class Meta(Named.Meta):
        abstract = True
