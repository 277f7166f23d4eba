from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.models import Character
from characters.notamber import rules
from rpgtools.campaigns.models import Archived, Campaign

SCORE = [MinValueValidator(-rules.MAX_STAT), MaxValueValidator(rules.MAX_STAT)]


class Settings(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="notamber_settings")
    points = models.PositiveSmallIntegerField(default=rules.POINTS)
    capped = models.BooleanField(default=False)
    cap = models.PositiveSmallIntegerField(default=8)  # kept while the cap is off
    bad_stuff = models.BooleanField(default=False)
    meeting_succeeds = models.BooleanField(default=False)
    roll_on_failure = models.BooleanField(default=False)

    archive = Archived()

    @property
    def options(self) -> rules.Options:
        return rules.Options(
            points=self.points,
            cap=self.cap if self.capped else None,
            bad_stuff=self.bad_stuff,
            meeting_succeeds=self.meeting_succeeds,
            roll_on_failure=self.roll_on_failure,
        )


class Build(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, related_name="notamber_build")
    fire = models.SmallIntegerField(validators=SCORE)
    air = models.SmallIntegerField(validators=SCORE)
    water = models.SmallIntegerField(validators=SCORE)
    earth = models.SmallIntegerField(validators=SCORE)
    # Only NPCs have one.
    tier = models.PositiveSmallIntegerField(null=True, choices=rules.TIERS)
    fleshed_out = models.BooleanField(default=False)  # only an NPC's written descriptors count

    archive = Archived()


class PhraseKind(models.TextChoices):
    DESCRIPTOR = "descriptor"
    BAD_STUFF = "bad_stuff"
    POWER = "power"


class Phrase(models.Model):
    """One piece of free text on a sheet."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="notamber_phrases")
    kind = models.CharField(max_length=10, choices=PhraseKind)
    position = models.PositiveSmallIntegerField()  # from 1; a draft may have gaps
    text = models.CharField(max_length=rules.MAX_PHRASE)

    archive = Archived()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["character", "kind", "position"], name="one_phrase")
        ]
