"""The people whom a player has met, each under the name that they knew."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from characters.models import Character, FormerName
from characters.visibility import load_acquaintances
from rpgtools.campaigns.models import Seat


@dataclass(frozen=True)
class Person:
    uid: str
    name: str
    # None once the reader no longer knows anyone by this name, whatever the reason.
    character: Character | None = None


def find(seat: Seat, uid: str) -> Person | None:
    known = Character.objects.known_to(seat).select_related("campaign", "seat")
    for character in known.filter(Q(uid=uid) | Q(alias_uid=uid)):
        if (face := character.known_as(seat)).uid == uid:
            return Person(uid, face.name, character)
    former = former_names(seat).filter(subject=uid).last()
    return Person(uid, former.name) if former else None


def names(seat: Seat, uids: list[str]) -> dict[str, str]:
    """What `find` would call each of these, in a fixed number of queries."""
    found = dict(former_names(seat).filter(subject__in=uids).values_list("subject", "name"))
    known = list(Character.objects.known_to(seat).filter(Q(uid__in=uids) | Q(alias_uid__in=uids)))
    load_acquaintances(known)
    return found | {face.uid: face.name for face in (each.known_as(seat) for each in known)}


def masks(seat: Seat, person: Person) -> list[Person]:
    """The false names that this seat has been told were theirs."""
    worn = dict(former_names(seat).filter(really=person.uid).values_list("subject", "name"))
    return [Person(uid, name) for uid, name in worn.items()]


def address(seat: Seat, uid: str) -> str:
    """It leads on to the sheet for those who may read that. Written out, as `reverse` is slow."""
    return f"/c/{seat.campaign.uid}/met/{uid}/"


def former_names(seat: Seat) -> QuerySet[FormerName]:
    """Those that the whole table knew, and those that this seat alone did."""
    own = Q(seat=None) | Q(seat=seat)
    return FormerName.objects.filter(own, campaign=seat.campaign_id).order_by("pk")
