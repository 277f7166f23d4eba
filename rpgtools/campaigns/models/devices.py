from django.contrib.sessions.models import Session
from django.db import models

from rpgtools import limits
from rpgtools.campaigns.models.archiving import NotArchived
from rpgtools.campaigns.models.base import HasUid
from rpgtools.campaigns.models.people import User
from rpgtools.campaigns.models.table import Seat


class Device(HasUid):
    """A browser that is signed in. Deleting its session signs it out."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="device")
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    # Both are unknown for a device that has not been back since version 0.1.0.
    browser = models.CharField(max_length=limits.NAME, blank=True)
    used = models.DateTimeField(null=True)

    archive = NotArchived("It names a user, and users belong to a site.")

    def __str__(self) -> str:
        return self.browser or "An unknown browser"


class Lockout(models.Model):
    """This device lost this seat with its user, and must not get it back when the user does."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="lockouts")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    archive = NotArchived("It names a device, and devices belong to a site.")
