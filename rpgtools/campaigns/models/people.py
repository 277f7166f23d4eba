from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from rpgtools import limits
from rpgtools.campaigns.models.archiving import NotArchived


class Users(BaseUserManager["User"]):
    pass


class User(AbstractBaseUser):
    """A guest, known by a cookie alone, until they choose a username and a password."""

    username = models.CharField(max_length=limits.NAME, unique=True, null=True)
    name = models.CharField(max_length=limits.NAME, blank=True)  # suggested at their next table
    created = models.DateTimeField(null=True, default=timezone.now)  # unknown from version 0.1.0

    objects = Users()
    archive = NotArchived("People belong to a site. On another, they take seats by new links.")

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.username or self.name
