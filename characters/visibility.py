"""Characters as one seat may know them. Templates get these, never the rows."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Any, TypeVar

from django.db.models import BigIntegerField, Model, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from characters import namesakes, portraits, staging, systems
from characters.models import Acquaintance, Character, FormerName, Status
from characters.problems import Problem, breaches
from rpgtools.campaigns.audiences import TABLE, Audience, everyone
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.text import by_name, listed

Statuses = tuple[tuple[str, str], ...]  # id and text


@dataclass(frozen=True)
class ListedCharacter:
    """The few facts about a character that a menu needs."""

    uid: str
    name: str
    portrait: str  # the address of the one that goes with that name, or empty
    is_npc: bool
    in_scene: bool
    player: str
    playable: bool
    controlled: bool  # by whoever is looking: see Character.controlled_by
    hidden: bool  # from some player in this scene; always False for a player


@dataclass(frozen=True)
class VisibleCharacter(ListedCharacter):
    system: str
    retired: bool
    known_for: str
    description: str
    statuses: Statuses
    outward: object
    # Only where the seat may read the sheet:
    sheet: object = None
    concept: str = ""
    # Only for its player and the GM:
    stage: str = ""
    locked: bool = False
    exception: bool = False
    breaches: tuple[Problem, ...] = ()
    # Only for the GM:
    alias: str = ""
    met_by: str = ""  # the players who know an NPC that the table does not
    unmasked_to: str = ""
    masked: bool = False  # some player in this scene has yet to learn who they are
    # Only for a player who has seen behind a false name:
    passes_as: str = ""

    @property
    def card_template(self) -> str:
        return f"characters/{self.system}/card.html"

    @property
    def sheet_template(self) -> str:
        return f"characters/{self.system}/sheet.html"

    @cached_property
    def byline(self) -> str:
        facts = [
            "" if self.is_npc else self.player or "No player",
            f"Known only to {self.met_by}" if self.met_by else "Hidden from players" * self.hidden,
            f"Players know them as {self.alias}" if self.alias else "",
            f"Unmasked to {self.unmasked_to}" if self.unmasked_to else "",
            f"Passes as {self.passes_as}" if self.passes_as else "",
            self.known_for,
        ]
        return " · ".join(filter(None, facts))

    @cached_property
    def badges(self) -> list[tuple[str, str]]:
        """Each badge's text and CSS class."""
        badges = [(text, "bad") for _, text in self.statuses]
        if self.retired:
            badges.append(("Retired", "plain"))
        elif not self.playable:
            badges.append(("Being built", "plain"))
        elif self.breaches:
            badges.append(("Exception" if self.exception else "Breaks a rule", "warn"))
        return badges


def problems(character: Character) -> list[Problem]:
    found = list(systems.get(character.system).problems(character))
    if not character.name:
        found.insert(0, Problem("who", "A character needs a name.", "name"))
    return found


def is_ready(character: Character) -> bool:
    """Whether they can play. A locked sheet still can when a new setting makes it illegal."""
    return character.is_npc or character.locked or not breaches(problems(character))


def see(character: Character, seat: Seat | None) -> VisibleCharacter:
    """With no seat, the character is outside any campaign and its owner is looking."""
    if seat:
        staging.place([character], seat)
    return _see(character, _statuses(character), seat, controlled=character.controlled_by(seat))


def as_other_players_see(character: Character) -> VisibleCharacter | None:
    if character.hidden:
        return None
    return _see(character, _statuses(character), None, controlled=False)


def as_acquaintances_see(character: Character) -> dict[Seat, VisibleCharacter]:
    seats = [row.seat for row in character.acquainted.values() if not row.seat.is_gm]
    return {seat: _see(character, _statuses(character), seat, controlled=False) for seat in seats}


def as_its_player_sees(character: Character) -> VisibleCharacter | None:
    """Less their statuses, which everyone sees."""
    return _see(character, (), None, controlled=True) if character.seat else None


def _statuses(character: Character) -> Statuses:
    return tuple((status.uid, status.text) for status in character.statuses.all())


def _list(character: Character, seat: Seat | None, *, controlled: bool) -> ListedCharacter:
    """With no seat, as any player would."""
    known = character.known_as(seat or TABLE)
    return ListedCharacter(
        uid=character.uid if controlled else known.uid,
        name=str(character) if controlled else known.name,
        portrait=portraits.address(character, character.uid if controlled else known.uid),
        is_npc=character.is_npc,
        in_scene=character.in_scene,
        player=character.seat.name if character.seat and character.seat.active else "",
        playable=is_ready(character) and not character.retired,
        controlled=controlled,
        hidden=bool(seat and seat.is_gm and not character.known_as(everyone(seat)).seen),
    )


def _see(
    character: Character, statuses: Statuses, seat: Seat | None, *, controlled: bool
) -> VisibleCharacter:
    system = systems.get(character.system)
    readable = controlled or sheet_is_open(character)
    basics = _list(character, seat, controlled=controlled)
    true_face = basics.uid == character.uid
    return VisibleCharacter(
        **vars(basics),
        system=character.system,
        retired=character.retired,
        known_for=character.known_for if true_face else "",
        description=character.description if true_face else character.alias_description,
        statuses=statuses,
        outward=system.outward(character),
        sheet=system.present(character, with_secrets=controlled) if readable else None,
        concept=character.concept if readable else "",
        stage=character.stage if controlled else "",
        locked=controlled and character.locked,
        exception=controlled and character.exception,
        breaches=tuple(breaches(problems(character))) if controlled else (),
        passes_as=_false_name(character) if true_face and not controlled else "",
        **(_secrets(character, seat) if seat and seat.is_gm and character.has_secret else {}),
    )


def _false_name(character: Character) -> str:
    """Without its number, which counts namesakes that the reader may not know."""
    return character.alias and namesakes.label(character.alias)


def _secrets(character: Character, gm: Seat) -> dict[str, Any]:
    met = [row for row in character.acquainted.values() if row.seat.active and not row.seat.is_gm]
    return {
        "alias": character.false_name,
        "met_by": listed(row.seat.name for row in met if character.hidden),
        "unmasked_to": listed(row.seat.name for row in met if row.unmasked),
        "masked": bool(character.alias) and character.known_as(everyone(gm)).uid != character.uid,
    }


def public_names(contestants: Iterable[Character], readers: Audience = TABLE) -> list[str]:
    """What these players call each of them, with any who are unseen told apart."""
    return namesakes.told_apart(character.known_as(readers).name for character in contestants)


def after_unmasking(campaign_id: int | None, uid: str, readers: Audience = TABLE) -> str:
    """The id that these players now know someone by: another, if all were told who it really is."""
    rows = FormerName.objects.filter(campaign=campaign_id, subject=uid).exclude(really="")
    told: dict[int | None, str] = dict(rows.values_list("seat", "really"))
    own = [told.get(seat.pk) for seat in readers.seats]
    return told.get(None) or (own and all(own) and own[0]) or uid


def player_of_subject() -> Subquery:
    """For a part of an entry: see `VisibleEntry.parts`. Every NPC, under any name, gives None."""
    about = Character.objects.filter(uid=OuterRef("subject"), campaign=OuterRef("campaign"))
    seat = Coalesce("seat", 0, output_field=BigIntegerField())
    return Subquery(about.filter(is_npc=False).values_list(seat))


def sheet_is_open(character: Character) -> bool:
    return not character.is_npc and bool(character.campaign and character.campaign.open_sheets)


def load(characters: QuerySet[Character], campaign: Campaign) -> list[Character]:
    """These characters with their whole sheets, in a fixed number of queries, oldest first."""
    return _with_sheets(list(_joined(characters, campaign.system)), campaign)


def _joined(characters: QuerySet[Character], system: str) -> QuerySet[Character]:
    return characters.select_related("seat", *systems.get(system).joins).order_by("pk")


def _with_sheets(loaded: list[Character], campaign: Campaign) -> list[Character]:
    for character in loaded:
        character.campaign = campaign
    systems.get(campaign.system).preload(loaded)
    portraits.preload(loaded)
    load_acquaintances(loaded)
    return loaded


def load_acquaintances(characters: list[Character]) -> None:
    for character in characters:
        character.acquainted = {}
    if not (by_pk := {each.pk: each for each in characters if each.has_secret}):
        return
    for row in _acquaintances(by_pk):
        row.character = by_pk[row.character_id]
        row.character.acquainted[row.seat_id] = row


Someone = TypeVar("Someone", bound=ListedCharacter)


class Cast:
    """The characters that a seat may know of, with their sheets loaded.

    `in_scene` speaks of the scene that the seat is in.
    """

    def __init__(
        self,
        seat: Seat,
        *,
        retired: bool = False,
        npcs: Collection[str] | None = None,
    ) -> None:
        """With `npcs`, it has the party and only the NPCs of those ids."""
        rows = _cast_query(seat.campaign.system)(seat, retired, npcs)
        self._take(seat, _with_sheets(rows, seat.campaign))

    def part_for(self, seat: Seat, rows: Iterable[Character]) -> "Cast":
        """Of a GM's cast: those of these rows that another seat in its scene knows."""
        part = Cast.__new__(Cast)
        part._take(seat, [row for row in rows if row.known_as(seat).seen])
        part._statuses = self._statuses
        return part

    def _take(self, seat: Seat, rows: list[Character]) -> None:
        self._seat, self.rows = seat, rows
        staging.place(self.rows, seat)
        basics = [_list(row, seat, controlled=row.controlled_by(seat)) for row in self.rows]
        self.by_uid = {each.uid: row for each, row in zip(basics, self.rows, strict=True)}
        menu = [each for each in basics if not each.is_npc] + self._npcs(basics)
        self.playable = [each for each in menu if each.playable]

    @cached_property
    def seats(self) -> list[Seat]:
        return _active_seats(self._seat.campaign_id)

    @cached_property
    def _statuses(self) -> dict[int, Statuses]:
        statuses: dict[int, Statuses] = defaultdict(tuple)
        for pk, uid, text in _all_statuses(self._seat.campaign_id):
            statuses[pk] += ((uid, text),)
        return statuses

    @cached_property
    def seen(self) -> list[VisibleCharacter]:
        seat = self._seat
        return [
            _see(row, self._statuses[row.pk], seat, controlled=row.controlled_by(seat))
            for row in self.rows
        ]

    @cached_property
    def party(self) -> list[VisibleCharacter]:
        return [seen for seen in self.seen if not seen.is_npc]

    @cached_property
    def npcs(self) -> list[VisibleCharacter]:
        return self._npcs(self.seen)

    @cached_property
    def mine(self) -> list[VisibleCharacter]:
        return [seen for seen in self.party if self.by_uid[seen.uid].seat_id == self._seat.pk]

    def attach_to(self, rows: Iterable[Model], *fields: str) -> None:
        """Set these rows' character fields from the cast, which saves a query for each.

        A character who is not in the cast is left for Django to fetch.
        """
        loaded = {character.pk: character for character in self.rows}
        for row, field in product(rows, fields):
            if character := loaded.get(getattr(row, f"{field}_id")):
                setattr(row, field, character)

    def _npcs(self, characters: list[Someone]) -> list[Someone]:
        """By name, which also keeps from players the order in which they were made."""
        npcs = (each for each in characters if each.is_npc)
        return sorted(npcs, key=lambda each: by_name(each.name))


@cache
def _cast_query(system: str) -> Callable[[Seat, bool, Collection[str] | None], list[Character]]:
    @compiled
    def cast(seat: Seat, retired: bool, npcs: Collection[str] | None) -> QuerySet[Character]:
        known = Character.objects.known_to(seat)
        if npcs is not None:
            known = known.filter(Q(is_npc=False) | Q(uid__in=npcs) | Q(alias_uid__in=npcs))
        return _joined(known if retired else known.filter(retired=False), system)

    return cast


@compiled
def _acquaintances(characters: Collection[int]) -> QuerySet[Acquaintance]:
    return Acquaintance.objects.filter(character__in=characters).select_related("seat")


@compiled
def _active_seats(campaign_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign_id, active=True).order_by("pk")


@compiled
def _all_statuses(campaign_id: int) -> QuerySet[Status, tuple[int, str, str]]:
    marked = Status.objects.filter(character__campaign=campaign_id)
    return marked.values_list("character", "uid", "text")
