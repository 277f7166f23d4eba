"""What each [[link]] leads to for one reader. It starts from what they know, and so hides the rest.

No text is rewritten when something is renamed: that would tell the new name to all who read it.
The old name goes on working for those who knew it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from characters import met
from characters.models import Character, FormerName
from characters.visibility import load_acquaintances
from resolution.notebook import visibility
from resolution.notebook.models import OldName, Page
from rpgtools import limits
from rpgtools.campaigns.audiences import TABLE, Audience
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.prose import links
from rpgtools.prose.rendering import Finder
from rpgtools.text import by_name

SUGGESTIONS, UNKNOWN = 6, 12
TYPING = timedelta(minutes=1)


@dataclass(frozen=True)
class Target:
    uid: str
    name: str
    url: str
    note: str  # what it is, and for a GM whether players know it


class Directory:
    """Nothing is read until a link is looked up."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    def address_of(self, key: str) -> str:
        return target.url if (target := self.target_of(key)) else ""

    def target_of(self, key: str) -> Target | None:
        return self.by_key.get(key) or self.by_key.get(links.bare(key))

    def keys_of(self, uid: str, paths: Iterable[str] = ()) -> list[str]:
        """Its names, and those of these keys with folders that lead to it."""
        targets = ((key, self.target_of(key)) for key in (*self.by_key, *paths))
        return [key for key, target in targets if target and target.uid == uid]

    def unknown_in(self, text: str) -> list[str]:
        """The first names that it links to and that lead nowhere, as titles."""
        names: dict[str, str] = {}
        for name in links.names_within(text):
            if (key := links.key(name)) and not key.startswith("#") and not self.target_of(key):
                names.setdefault(key, links.HEADING.sub("", name)[: limits.LINE])
        return list(names.values())[:UNKNOWN]

    def suggest(self, typed: str) -> list[Target]:
        """Names that begin so come first."""
        wanted = links.key(typed)
        found = [(key, target) for key, target in self._present.items() if wanted in key]
        found.sort(key=lambda each: (not each[0].startswith(wanted), by_name(each[1].name)))
        return [target for _, target in found[:SUGGESTIONS]]

    @cached_property
    def pages(self) -> dict[str, Target]:
        """By id, oldest first."""
        found = {}
        for uid, title, audience in _pages(self.seat):
            note = "Page" if audience == AudienceKind.TABLE else "Private page"
            found[uid] = Target(uid, title, visibility.address(self.seat, uid), note)
        return found

    @cached_property
    def by_key(self) -> dict[str, Target]:
        """A present name comes before an old one, and a later old name before an earlier."""
        by_uid = self.pages | {person.uid: person for person in reversed(self._people)}
        found = {}
        for row in _former_names(self.seat):
            if target := by_uid.get(row.really) or by_uid.get(row.subject):
                found[links.key(row.name)] = target
            elif not self.seat.is_gm:  # they still have their notes on that name
                found[links.key(row.name)] = self._person(row.subject, row.name)
        found |= {key: by_uid[uid] for key, uid in _old_names(self.seat) if uid in by_uid}
        return found | self._present

    @cached_property
    def _present(self) -> dict[str, Target]:
        """Of those that share a name, a page comes before a character, and the oldest first."""
        found: dict[str, Target] = {}
        for target in (*self.pages.values(), *self._people):
            if key := links.key(target.name):
                found.setdefault(key, target)
        return found

    @cached_property
    def _people(self) -> list[Target]:
        known = _characters(self.seat)
        if self.seat.is_gm:
            return list(self._as_the_gm_knows(known))
        load_acquaintances(known)
        faces = (each.known_as(self.seat) for each in known if each.name or each.alias)
        return [self._person(face.uid, face.name) for face in faces]

    def _as_the_gm_knows(self, cast: list[Character]) -> Iterator[Target]:
        for each in cast:
            if each.name:
                note = f"Secret: known as {each.false_name}" if each.alias else "Character"
                yield self._person(each.uid, str(each), "Hidden NPC" if each.hidden else note)
        for each in cast:
            if each.alias:
                yield self._person(each.uid, each.false_name, f"False name of {each}")

    def _person(self, uid: str, name: str, note: str = "Character") -> Target:
        return Target(uid, name, met.address(self.seat, uid), note)


@compiled
def _pages(seat: Seat) -> QuerySet[Page, Any]:
    return Page.objects.visible_to(seat).order_by("pk").values_list("uid", "title", "audience")


@compiled
def _characters(seat: Seat) -> QuerySet[Character]:
    columns = ("uid", "name", "name_number", "alias", "alias_uid", "alias_number", "hidden")
    return Character.objects.known_to(seat).only(*columns).order_by("pk")


@compiled
def _former_names(seat: Seat) -> QuerySet[FormerName]:
    rows = FormerName.objects.filter(campaign=seat.campaign_id).order_by("pk")
    return rows if seat.is_gm else rows.filter(Q(seat=seat.pk) | Q(seat=None))


@compiled
def _old_names(seat: Seat) -> QuerySet[OldName, Any]:
    rows = OldName.objects.filter(campaign=seat.campaign_id).order_by("pk")
    known = rows if seat.is_gm else rows.filter(Q(seat=seat.pk) | Q(everyone=True))
    return known.values_list("key", "subject")


def directory_for(reader: Seat | VisibleEntry) -> Directory:
    """One for all that a request draws for its seat, or for the entries that were read together."""
    if isinstance(reader, Seat):
        seat, kept = reader, reader.reading.found if reader.reading else vars(reader)
    else:
        assert reader.reading
        seat, kept = reader.reading.seat, reader.reading.found
    directory: Directory = kept.setdefault("link_directory", Directory(seat))
    return directory


def finder(reader: Seat | VisibleEntry) -> Finder:
    return directory_for(reader).address_of


def remember(campaign_id: int, uid: str, was: str, now: str, knew: Audience) -> None:
    old, new = links.key(was), links.key(now)
    rows = OldName.objects.filter(campaign=campaign_id, subject=uid)
    # A name is saved as it is typed, and nobody has linked to the half of one.
    half_typed = new.startswith(old) and rows.filter(ended__gt=timezone.now() - TYPING).exists()
    if not old or old == new or half_typed:
        return
    for seat in knew.seats or [None]:
        known = {"seat": seat, "everyone": knew == TABLE}
        rows.filter(key=old, **known).delete()
        OldName.objects.create(campaign_id=campaign_id, subject=uid, key=old, **known)
    keys = list(dict.fromkeys(rows.order_by("-pk").values_list("key", flat=True)))
    rows.filter(key__in=keys[limits.OLD_NAMES :]).delete()


def forget(campaign_id: int, uid: str) -> None:
    OldName.objects.filter(campaign=campaign_id, subject=uid).delete()


def on_character_renamed(character: Character, was: str, knew: Audience, **_: Any) -> None:
    assert character.campaign_id
    remember(character.campaign_id, character.uid, was, str(character), knew)
