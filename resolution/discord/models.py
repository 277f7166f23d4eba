from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.utils import timezone

from resolution.discord.addresses import Address
from rpgtools.campaigns.models import Campaign, Entry, NotArchived, Seat


class Webhook(models.Model):
    """A channel that is sent what the table can read or, with a seat, the rest of theirs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="+")
    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)
    connected_by = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    after = models.BigIntegerField()  # the last entry from before it was connected

    delivered = models.DateTimeField(null=True)
    trouble = models.TextField(blank=True)  # why the last try failed, or why it is stopped
    stopped = models.BooleanField(default=False)  # until someone resumes it
    missed = models.PositiveIntegerField(default=0)  # entries and messages that were given up
    failures = models.PositiveIntegerField(default=0)  # in a row
    not_before = models.DateTimeField(default=timezone.now)
    # The one courier that may send to it. Should that one die, another takes over after this time.
    courier = models.CharField(max_length=16, blank=True)
    held_until = models.DateTimeField(default=timezone.now)

    archive = NotArchived("Its address is a credential.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(seat=None), name="one_webhook_for_the_table"
            )
        ]

    @property
    def address(self) -> Address:
        return Address(self.number, self.token, self.thread)


class Delivery(models.Model):
    """An entry whose messages may need sending, editing or deleting, or with none, a test.

    It holds no text, so what has been taken back while it waited is never sent.
    """

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")

    archive = NotArchived("It belongs to a webhook.")


class Sent(NamedTuple):
    id: str  # Discord's, or empty if the message is not there to be changed
    digest: str  # of what it says, or empty if that is outdated and could not be edited


class Copy(models.Model):
    """What a channel has of one entry."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="copies", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    left_out = models.BooleanField(default=False)  # it is never to be sent
    late = models.BooleanField(default=False)  # it was revealed or shared after it happened
    # A seat's channel was sent all of it, and keeps it if the table is shown it too.
    whole = models.BooleanField(default=False)
    messages = models.TextField(blank=True)  # see `sent`

    archive = NotArchived("It belongs to a webhook.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "entry"], name="one_copy")]

    @property
    def sent(self) -> list[Sent]:
        return [Sent(*each.split(":")) for each in self.messages.split()]

    @sent.setter
    def sent(self, sent: list[Sent]) -> None:
        self.messages = " ".join(map(":".join, sent))
