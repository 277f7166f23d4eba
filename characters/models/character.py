"""A character, and who knows them by which name."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from characters import namesakes
from characters.cache import HasRevision
from rpgtools import limits
from rpgtools.campaigns.audiences import Audience
from rpgtools.campaigns.models import (
    Archived,
    Campaign,
    HasUid,
    Picture,
    Seat,
    User,
    new_uid,
)

NUMBERS = ("name_number", "alias_number")


class SheetStage(models.TextChoices):
    DRAFT = "draft"
    SUBMITTED = "submitted"
    APPROVED = "approved"


@dataclass(frozen=True)
class KnownAs:
    """What some readers call a character, and the id that goes with that name."""

    name: str
    uid: str  # empty for someone unseen

    @property
    def seen(self) -> bool:
        return bool(self.uid)


class Characters(models.QuerySet["Character"]):
    def known_to(self, seat: Seat) -> Self:
        """The characters that this seat may know exist. `visibility.see` decides the rest."""
        characters = self.filter(campaign=seat.campaign_id)
        met = Acquaintance.objects.filter(seat=seat).values("character")
        return characters if seat.is_gm else characters.filter(Q(hidden=False) | Q(pk__in=met))

    def number_namesakes(self, *newcomers: namesakes.Names) -> None:
        """Tell these apart, and number any others who are about to be saved among them."""
        stored = {pk: row for pk, *row in self.order_by("pk").values_list("pk", *namesakes.COLUMNS)}
        cast = {pk: namesakes.Names(*row) for pk, row in stored.items()}
        namesakes.give_numbers([*cast.values(), *newcomers])
        changed = [
            Character(pk=pk, **vars(names))
            for pk, names in cast.items()
            if list(vars(names).values()) != stored[pk]
        ]
        Character.objects.bulk_update(changed, NUMBERS)


class Character(HasUid, HasRevision):
    """What all systems have in common. Each system's own models have a foreign key to this one."""

    system = models.CharField(max_length=30)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="characters")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="characters")
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="characters")
    created = models.DateTimeField(default=timezone.now)

    name = models.CharField(max_length=limits.NAME, blank=True)
    concept = models.CharField(max_length=limits.LINE, blank=True)
    known_for = models.CharField(max_length=limits.LINE, blank=True)  # public
    description = models.TextField(max_length=limits.DESCRIPTION, blank=True)  # public
    alias_description = models.TextField(max_length=limits.DESCRIPTION, blank=True)
    notes = models.TextField(blank=True)  # the GMs' or the owner's, never a player's: see notes.py
    gm_notes = models.TextField(max_length=limits.NPC_NOTES, blank=True)  # an NPC has only these
    diary = models.TextField(max_length=limits.PAGE, default="")  # in no campaign: see diaries.py

    reached = models.PositiveSmallIntegerField(default=0)  # the furthest builder step so far
    stage = models.CharField(max_length=10, choices=SheetStage, default=SheetStage.DRAFT)
    locked = models.BooleanField(default=False)  # by approval or play: only a GM may rebuild it
    exception = models.BooleanField(default=False)  # approved although it breaks a rule
    retired = models.BooleanField(default=False)

    is_npc = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)  # from the table: see `Acquaintance`
    # Made in the form of a public contest, and hidden only until they take part in one.
    awaits_contest = models.BooleanField(default=False)
    in_scene = models.BooleanField(default=True)  # the table's, but see `staging.place`
    alias = models.CharField(max_length=limits.NAME, blank=True)  # the false name that players see
    # The id that goes with the false name, so that nothing links it to the true one.
    alias_uid = models.CharField(max_length=16, default=new_uid)
    portrait = models.OneToOneField(Picture, models.SET_NULL, null=True, related_name="portrait_of")
    alias_portrait = models.OneToOneField(Picture, models.SET_NULL, null=True, related_name="+")
    # Which of those with this name they are. Saving keeps these right: see `namesakes`.
    name_number = models.PositiveSmallIntegerField(default=1)
    alias_number = models.PositiveSmallIntegerField(default=1)

    objects = Characters.as_manager()
    archive = Archived(uids=("uid", "alias_uid"), left_out=("owner", "diary"))

    saved_moves: list[Any] | None = None  # once `moves.py` has read them

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(campaign=None, owner__isnull=False, seat=None)
                | Q(campaign__isnull=False, owner=None),
                name="in_a_campaign_or_owned",
            ),
            models.CheckConstraint(
                condition=Q(is_npc=True, seat=None) | Q(is_npc=False, hidden=False, alias=""),
                name="only_npcs_hide",
            ),
        ]

    def __str__(self) -> str:
        return namesakes.label(self.name, self.name_number)

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        renamed = False
        if self.campaign_id and (fields is None or set(fields) & set(namesakes.COLUMNS)):
            renamed = self._take_numbers()
            options["update_fields"] = fields and [*fields, *NUMBERS]
        super().save(**options)
        if renamed:
            self.number_acquaintances()

    def update(self, **values: Any) -> None:
        """Set and save just these columns."""
        vars(self).pop("acquainted", None)
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=list(values))

    def refresh_from_db(self, *arguments: Any, **options: Any) -> None:
        vars(self).pop("acquainted", None)
        self.saved_moves = None
        super().refresh_from_db(*arguments, **options)

    def number_acquaintances(self) -> None:
        """Keep apart, for each player, the names that they alone know. Nobody else's change."""
        vars(self).pop("acquainted", None)
        by_seat = defaultdict(list)
        rows = Acquaintance.objects.filter(character__campaign=self.campaign_id).order_by("pk")
        for row in rows.select_related("character"):
            by_seat[row.seat_id].append(row)
        shown = Character.objects.filter(campaign=self.campaign_id, hidden=False)
        renumbered = defaultdict(list)
        for own in by_seat.values():
            private = {row.character_id for row in own}
            taken = (each.public_name for each in shown if each.pk not in private)
            numbers = namesakes.spare_numbers([(row.name, row.number) for row in own], taken)
            for row, number in zip(own, numbers, strict=True):
                if row.number != number:
                    renumbered[number].append(row.pk)
        for number, pks in renumbered.items():
            Acquaintance.objects.filter(pk__in=pks).update(number=number)

    def _take_numbers(self) -> bool:
        """Whether its names have changed."""
        cast = Character.objects.filter(campaign=self.campaign_id)
        row = cast.filter(pk=self.pk).values_list(*namesakes.COLUMNS).first()
        chosen = (self.name, self.alias, self.hidden)
        names = namesakes.Names(*row).changed_to(*chosen) if row else namesakes.Names(*chosen)
        if renamed := not row or row[:3] != chosen:
            cast.exclude(pk=self.pk).number_namesakes(names)
        self.name_number, self.alias_number = names.name_number, names.alias_number or 1
        return renamed

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.uid])

    def controlled_by(self, seat: Seat | None) -> bool:
        """Whether this is its player or a GM, who alone may act for it and read its secrets.

        No seat means the owner of a character outside any campaign, whom nobody else can reach.
        """
        return seat is None or seat.is_gm or self.seat_id == seat.pk

    def writer(self, seat: Seat | None) -> Seat | None:
        """Whose this seat's notes and answers about them are. None is the GMs', or the owner's.

        A GM writes as a player only on a character of their own.
        """
        return None if seat is None or (seat.is_gm and self.seat_id != seat.pk) else seat

    @property
    def has_secret(self) -> bool:
        return self.hidden or bool(self.alias)

    @cached_property
    def acquainted(self) -> dict[int, "Acquaintance"]:
        """By seat, the players who know more of them than the table does."""
        rows = self.acquaintances.select_related("seat") if self.has_secret else ()
        return {row.seat_id: row for row in rows}

    def known_as(self, readers: Audience | Seat) -> KnownAs:
        """The name and id that every one of these players knows, or else someone unseen.

        A GM's seat gets the truth. An audience with no players gets what the whole table knows,
        since the GM may yet reveal the entry.
        """
        if isinstance(readers, Seat) and readers.is_gm:
            return KnownAs(str(self), self.uid)
        seats = (readers,) if isinstance(readers, Seat) else readers.seats
        met = [self.acquainted[seat.pk] for seat in seats if seat.pk in self.acquainted]
        if not met or len(met) < len(seats):
            return KnownAs(self.public_name, self.public_uid)
        masked = [row for row in met if self.alias and not row.unmasked]
        # Where their numbers differ, either would tell someone of a namesake.
        number, *others = {row.number for row in masked or met}
        name = namesakes.label(self.alias if masked else self.name, 1 if others else number)
        return KnownAs(name, self.alias_uid if masked else self.uid)

    @property
    def public_name(self) -> str:
        """What the whole table calls them. For any other audience, see `known_as`."""
        return namesakes.UNSEEN if self.hidden else self.false_name or str(self)

    @property
    def false_name(self) -> str:
        return self.alias and namesakes.label(self.alias, self.alias_number)

    @property
    def public_uid(self) -> str:
        if self.hidden:
            return ""
        return self.alias_uid if self.alias else self.uid


class Acquaintance(models.Model):
    """One player has met an NPC who is hidden from the table, or has seen behind a false name."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="acquaintances", db_index=False
    )
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    unmasked = models.BooleanField(default=False)
    number = models.PositiveSmallIntegerField(default=1)  # among the namesakes that they know

    archive = Archived(since=2)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "seat"], name="one_acquaintance")
        ]

    @property
    def name(self) -> str:
        return (not self.unmasked and self.character.alias) or self.character.name


class FormerName(models.Model):
    """What players called an NPC who has since been hidden, unmasked or given another name.

    Their log still has it. It points at no character, so nothing done to one in secret changes it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")  # if not everyone
    subject = models.CharField(max_length=16)  # the id that went with the name
    name = models.CharField(max_length=limits.NAME)
    really = models.CharField(max_length=16, blank=True)  # the true id, once players were told

    archive = Archived(uids=("subject", "really"), not_empty=("name",), since=2)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "subject", "seat"], name="one_own_name"),
            models.UniqueConstraint(
                fields=["campaign", "subject"], condition=Q(seat=None), name="one_former_name"
            ),
        ]
