from django.db import models


class Body(models.Model):
    character = models.OneToOneField("characters.Character", models.CASCADE, related_name="body")
    brawn = models.PositiveSmallIntegerField(default=0)
