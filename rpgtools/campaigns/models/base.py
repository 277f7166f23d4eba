import base64
import secrets

from django.db import models


def new_uid() -> str:
    """Sixteen letters and digits: 80 random bits."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def new_token() -> str:
    return new_uid() + new_uid()


class HasUid(models.Model):
    """A row that pages refer to. They use `uid`: gaps in sequential ids would betray secrets."""

    uid = models.CharField(max_length=16, unique=True, default=new_uid)

    class Meta:
        abstract = True
