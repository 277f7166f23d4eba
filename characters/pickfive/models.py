from django.db import models
from django.db.models import Q

from characters.models import Character
from characters.pickfive import rules
from rpgtools.campaigns.models import Archived, Campaign, HasUid


class Options(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="pickfive_options")
    strict_tie_break = models.BooleanField(default=False)

    archive = Archived()


class Stature(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, related_name="stature")
    scale = models.CharField(max_length=10, default=rules.Scale.PEER.value)

    archive = Archived()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(scale__in=[scale.value for scale in rules.Scale]), name="known_scale"
            )
        ]


class Pick(HasUid):
    character = models.ForeignKey(Character, models.CASCADE, related_name="picks")
    slot = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=rules.LABEL_LENGTH, blank=True)

    archive = Archived()

    class Meta:
        ordering = ["slot"]
        constraints = [
            models.UniqueConstraint(fields=["character", "slot"], name="one_pick_a_slot"),
            models.CheckConstraint(
                condition=Q(kind__in=[kind.value for kind in rules.PickKind]),
                name="known_pick_kind",
            ),
        ]

    def as_rule(self) -> rules.Pick:
        return rules.Pick(rules.PickKind(self.kind), self.name)


class Possession(HasUid):
    character = models.ForeignKey(Character, models.CASCADE, related_name="possessions")
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=rules.POSSESSION_NAME_LENGTH, blank=True)
    note = models.TextField(blank=True)
    secret = models.BooleanField(default=False)

    archive = Archived()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(kind__in=[kind.value for kind in rules.PossessionKind]),
                name="known_possession_kind",
            )
        ]

    def as_rule(self) -> rules.Possession:
        return rules.Possession(rules.PossessionKind(self.kind), self.name, self.note, self.secret)
