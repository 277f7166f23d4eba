from django.db import models

from characters.notamber.rules import MAX_PHRASE
from resolution.models import Side
from resolution.notamber.rules import TWISTS
from rpgtools.campaigns.models import Archived, Campaign, Entry, HasUid, Seat


class TwistStage(models.TextChoices):
    OFFERED = "offered"  # the GM may call the roll
    CALLED = "called"  # and has; the dice are yet to fall
    OPEN = "open"  # rolled, and the GM has a twist to write
    LATER = "later"  # the same, put aside
    CLOSED = "closed"  # nothing waits


UNROLLED = [TwistStage.OFFERED, TwistStage.CALLED]
UNWRITTEN = [TwistStage.OPEN, TwistStage.LATER]


class Twist(HasUid):
    """The roll that may follow one character's part in a logged contest."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    side = models.OneToOneField(Side, models.CASCADE, related_name="notamber_twist")
    stage = models.CharField(max_length=10, choices=TwistStage)
    # As they were used, since the sheet may change before the dice fall.
    bad_stuff = models.CharField(max_length=MAX_PHRASE, blank=True)
    power = models.CharField(max_length=MAX_PHRASE, blank=True)
    wanted = models.BooleanField(default=False)  # the GM asked for it along with the contest
    # Who was given the button: nobody, if their player may not know the outcome.
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    total = models.SmallIntegerField(null=True, choices=TWISTS)
    roll = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="+")
    telling = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="+")

    archive = Archived()

    class Meta:
        indexes = [models.Index(fields=["campaign", "stage"], name="twists_by_stage")]
