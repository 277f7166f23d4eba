"""A character's rows.

They refer to the campaign's lists by name and not by foreign key, so that removing an entry from a
list takes nothing off a sheet.
"""

from django.db import models
from django.db.models import Q

from characters.arabian.models.shapes import Gear, Named, Ranked, VocationTerms, between
from characters.arabian.rules.house import LARGEST_NPC_POOL
from characters.arabian.rules.sheet import (
    HIGHEST_RANK,
    NAME_LENGTH,
    NOTE_LENGTH,
    AdvantageType,
    Function,
    PurchaseKind,
    Scale,
)
from characters.models import Character
from rpgtools.campaigns.models import Archived


class SheetRow(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, related_name="arabian")

    # 0 until the player has ranked it.
    coordination = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_RANK))
    constitution = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_RANK))
    interpersonal = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_RANK))
    academics = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_RANK))
    fight = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_RANK))
    awareness = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_RANK))

    vocation = models.CharField(max_length=NAME_LENGTH, blank=True)

    tired = models.BooleanField(default=False)
    angry = models.BooleanField(default=False)
    confused = models.BooleanField(default=False)
    paralyzed = models.BooleanField(default=False)
    sick = models.BooleanField(default=False)
    bruised = models.BooleanField(default=False)
    injured = models.BooleanField(default=False)
    dying = models.BooleanField(default=False)

    # Only for a quick NPC.
    job_pool = models.PositiveSmallIntegerField(null=True, validators=between(1, LARGEST_NPC_POOL))
    other_pool = models.PositiveSmallIntegerField(
        null=True, validators=between(1, LARGEST_NPC_POOL)
    )

    archive = Archived()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(job_pool=None, other_pool=None)
                | Q(job_pool__isnull=False, other_pool__isnull=False),
                name="arabian_both_pools_or_neither",
            )
        ]


class KeptVocation(VocationTerms):
    sheet = models.OneToOneField(SheetRow, models.CASCADE, related_name="kept")

    archive = Archived()


class SpecializationRow(Ranked):
    sheet = models.ForeignKey(SheetRow, models.CASCADE, related_name="specializations")
    function = models.CharField(max_length=15, choices=Function.choices(), blank=True)
    approved = models.BooleanField(default=False)

    archive = Archived()


class AdvantageRow(Named):
    sheet = models.ForeignKey(SheetRow, models.CASCADE, related_name="advantages")
    type = models.CharField(max_length=15, choices=AdvantageType.choices())
    scale = models.CharField(max_length=15, choices=Scale.choices())
    used = models.BooleanField(default=False)

    archive = Archived()


class ItemRow(Gear):
    sheet = models.ForeignKey(SheetRow, models.CASCADE, related_name="gear")
    given = models.BooleanField(default=False)

    archive = Archived()


class PropertyRow(Ranked):
    item = models.ForeignKey(ItemRow, models.CASCADE, related_name="properties")

    archive = Archived()


class LedgerRow(models.Model):
    sheet = models.ForeignKey(SheetRow, models.CASCADE, related_name="ledger")
    amount = models.SmallIntegerField()
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    undone = models.BooleanField(default=False)
    lost = models.BooleanField(default=False)

    # What was bought. An award has no kind.
    kind = models.CharField(max_length=15, choices=PurchaseKind.choices(), blank=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    function = models.CharField(max_length=15, choices=Function.choices(), blank=True)
    type = models.CharField(max_length=15, choices=AdvantageType.choices(), blank=True)
    scale = models.CharField(max_length=15, choices=Scale.choices(), blank=True)
    item = models.CharField(max_length=NAME_LENGTH, blank=True)
    combat = models.BooleanField(default=False)
    link = models.CharField(max_length=NAME_LENGTH, blank=True)

    archive = Archived()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=~Q(kind=PurchaseKind.FUNCTION.value, function="")
                & ~Q(kind=PurchaseKind.ADVANTAGE.value, type="")
                & ~Q(kind=PurchaseKind.ADVANTAGE.value, scale=""),
                name="arabian_purchase_is_whole",
            )
        ]
