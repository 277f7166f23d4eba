"""What players write about a character: notes, and answers to the GM's questions."""

from django.db import models
from django.db.models import Q

from characters.models.character import Character
from rpgtools import limits
from rpgtools.campaigns.models import (
    Archived,
    Campaign,
    Seat,
)


class PlayerNote(models.Model):
    """What one seat has written about a character. It stays that seat's, whoever plays them."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="player_notes")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notes")
    text = models.TextField()

    archive = Archived(since=2)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "seat"], name="one_note")]


class NpcNote(models.Model):
    """What one player has written about an NPC, under the name that they knew.

    It goes by that name's id, so that it links no two names and outlasts whatever the GM does.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="npc_notes", db_index=False)
    subject = models.CharField(max_length=16)
    # Who that really is, for the GMs.
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="npc_notes")
    text = models.TextField()

    archive = Archived(uids=("subject",), since=2)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "subject"], name="one_npc_note")]


class Question(models.Model):
    """The GM's question in place of the system's at that position. An empty one asks nothing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="questions", db_index=False)
    position = models.PositiveSmallIntegerField()  # from 1
    text = models.CharField(max_length=limits.LINE, blank=True)

    archive = Archived(since=2)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "position"], name="one_question")
        ]


class Answer(models.Model):
    """It keeps the words of its question, and stays its writer's as a note does."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="answers")
    # None for the GMs or, outside a campaign, the owner.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="answers")
    question = models.CharField(max_length=limits.LINE)
    text = models.TextField(max_length=limits.MESSAGE)

    archive = Archived(not_empty=("question",), since=2)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["character", "seat", "question"], name="one_answer"),
            models.UniqueConstraint(
                fields=["character", "question"], condition=Q(seat=None), name="one_shared_answer"
            ),
        ]
