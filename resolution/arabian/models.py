from functools import cached_property

from django.db import models
from django.db.models import Q

from characters.arabian.rules.sheet import Condition
from characters.models import Character
from resolution.arabian.rules.replay import Cause, Event
from resolution.models import Contest
from rpgtools import limits
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Archived, Campaign, HasUid, Scene, Seat


class Stake(HasUid):
    """What a roll would do to someone's conditions: an attack's harm, or a recovery."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="arabian_stakes")
    roller = models.ForeignKey(Character, models.CASCADE, related_name="+")
    subject = models.ForeignKey(Character, models.CASCADE, related_name="+")
    heals = models.BooleanField()
    # Empty for a wound, which follows from the margin.
    condition = models.CharField(max_length=10, choices=Condition.choices(), blank=True)
    margin = models.SmallIntegerField(default=0)
    won = models.BooleanField(default=False)
    proposed = models.BooleanField(default=False)  # it waits for the GM

    archive = Archived()

    class Meta:
        indexes = [models.Index(fields=["campaign", "proposed"], name="arabian_proposed")]


class ConditionEvent(models.Model):
    """Something that bore on a character's conditions. Their ids order them."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="condition_events")
    cause = models.CharField(max_length=10, choices=Cause.choices())
    condition = models.CharField(max_length=10, choices=Condition.choices(), blank=True)
    margin = models.SmallIntegerField(default=0)
    stake = models.OneToOneField(Stake, models.SET_NULL, null=True, related_name="event")
    stands = models.BooleanField(default=True)  # one that doesn't keeps its place, for a ruling

    archive = Archived(since=2)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(cause__in=[Cause.HIT.value, Cause.REST.value]) | ~Q(condition=""),
                name="arabian_event_names_its_condition",
            )
        ]

    @property
    def event(self) -> Event:
        condition = Condition(self.condition) if self.condition else None
        return Event(Cause(self.cause), condition, self.margin)


class Box(models.Model):
    """A condition that a stake marked or cleared in release 0.1.0, which kept no events."""

    stake = models.ForeignKey(Stake, models.CASCADE, related_name="boxes")
    condition = models.CharField(max_length=10, choices=Condition.choices())

    archive = Archived()


class Spending(models.Model):
    """The roll that used an Active Advantage, kept until it is refreshed."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    advantage = models.CharField(max_length=limits.NAME)

    archive = Archived()


class Tactics(HasUid):
    """The points from one side's roll that have yet to buy a flourish."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="arabian_tactics")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    points = models.PositiveSmallIntegerField()
    about = models.CharField(max_length=limits.LINE)
    # On this player's screen, until the character's next roll or the next scene.
    offered_to = models.ForeignKey(
        Seat, models.SET_NULL, null=True, related_name="+", db_index=False
    )

    archive = Archived()

    class Meta:
        indexes = [models.Index(fields=["offered_to", "character"], name="arabian_offered")]


class Round(models.Model):
    """Exists only while the table, or a side scene, is counting rounds."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="arabian_rounds")
    side_scene = models.OneToOneField(Scene, models.CASCADE, null=True, related_name="+")
    number = models.PositiveIntegerField(default=1)

    archive = Archived()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(side_scene=None), name="arabian_tables_round"
            )
        ]

    @cached_property
    def acted(self) -> set[int]:
        """Characters' ids, as they were when first asked for."""
        return set(_who_acted(self.pk))

    @cached_property
    def out(self) -> set[int]:
        return set(_who_is_out(self.pk))


class Turn(models.Model):
    """Someone has taken their Major Action this round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="turns")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    contest = models.ForeignKey(Contest, models.CASCADE, null=True, related_name="+")

    archive = Archived()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "character"], name="arabian_turn")]


class Out(models.Model):
    """Someone is out of the fight."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="outs")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    archive = Archived(since=2)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "character"], name="arabian_out")]


@compiled
def _who_acted(round_id: int) -> models.QuerySet[Turn, int]:
    return Turn.objects.filter(round=round_id).values_list("character", flat=True)


@compiled
def _who_is_out(round_id: int) -> models.QuerySet[Out, int]:
    return Out.objects.filter(round=round_id).values_list("character", flat=True)
