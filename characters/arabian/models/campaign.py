"""A campaign's settings, and its own copy of the house lists."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from characters.arabian.models.shapes import Gear, Named, Ranked, VocationTerms, between
from characters.arabian.rules.house import MOST_ITEMS_PER_ROLL, TIERS, Costs, Settings
from characters.arabian.rules.sheet import HIGHEST_RANK, NAME_LENGTH, Function
from characters.cache import HasRevision
from rpgtools.campaigns.models import Archived, Campaign, HasUid


class CampaignRules(HasRevision):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="arabian")

    tier = models.PositiveSmallIntegerField(
        default=Settings.tier, validators=between(1, max(TIERS))
    )
    exploding = models.BooleanField(default=Settings.exploding)
    tactics = models.BooleanField(default=Settings.tactics)
    penalties_on_recovery = models.BooleanField(default=Settings.penalties_on_recovery)
    items_per_roll = models.PositiveSmallIntegerField(
        default=Settings.items_per_roll, validators=between(1, MOST_ITEMS_PER_ROLL)
    )
    attacks_need_gm = models.BooleanField(default=Settings.attacks_need_gm)

    new_specialization = models.PositiveSmallIntegerField(default=Costs.new_specialization)
    specialization_per_rank = models.PositiveSmallIntegerField(
        default=Costs.specialization_per_rank
    )
    vocation_per_rank = models.PositiveSmallIntegerField(default=Costs.vocation_per_rank)
    function_per_rank = models.PositiveSmallIntegerField(default=Costs.function_per_rank)
    minor_advantage = models.PositiveSmallIntegerField(default=Costs.minor_advantage)
    major_advantage = models.PositiveSmallIntegerField(default=Costs.major_advantage)
    equipment_point = models.PositiveSmallIntegerField(default=Costs.equipment_point)

    archive = Archived()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(tier__in=TIERS), name="arabian_tier")]


class ListedTarget(Named, HasUid):
    rules = models.ForeignKey(CampaignRules, models.CASCADE, related_name="targets")
    successes = models.PositiveSmallIntegerField(default=1, validators=between(1, HIGHEST_RANK))

    archive = Archived(not_empty=("name",))

    class Meta:
        ordering = ["successes", "pk"]


class ListedVocation(VocationTerms, HasUid):
    rules = models.ForeignKey(CampaignRules, models.CASCADE, related_name="vocations")

    archive = Archived(not_empty=("name",))


class ListedSpecialization(Named, HasUid):
    rules = models.ForeignKey(CampaignRules, models.CASCADE, related_name="specializations")
    function = models.CharField(max_length=15, choices=Function.choices(), blank=True)
    vocation = models.ForeignKey(
        ListedVocation, models.CASCADE, null=True, related_name="specializations"
    )

    archive = Archived(not_empty=("name",))

    class Meta(Named.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(function="", vocation__isnull=False)
                | (~Q(function="") & Q(vocation=None)),
                name="arabian_of_a_function_or_a_vocation",
            )
        ]


class ListedItem(Gear, HasUid):
    rules = models.ForeignKey(CampaignRules, models.CASCADE, related_name="gear")

    archive = Archived(not_empty=("name",))


class ListedProperty(Ranked):
    item = models.ForeignKey(ListedItem, models.CASCADE, related_name="properties")

    archive = Archived(not_empty=("name",))


class ListRename(models.Model):
    """Kept so that whatever still has the old name, such as a sheet's version, can follow later."""

    rules = models.ForeignKey(CampaignRules, models.CASCADE, related_name="renames")
    old = models.CharField(max_length=NAME_LENGTH)
    new = models.CharField(max_length=NAME_LENGTH)
    of_vocation = models.BooleanField(default=False)
    only_for = models.CharField(max_length=NAME_LENGTH, blank=True)
    made = models.DateTimeField(default=timezone.now)

    archive = Archived(not_empty=("old", "new"), since=2)

    class Meta:
        ordering = ["pk"]
