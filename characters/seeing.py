"""Characters as one seat may know them. Templates get these, never the rows."""

from dataclasses import dataclass

from django.db.models import QuerySet

from characters import systems
from characters.models import Character
from characters.problems import Problem, breaches
from rpgtools.campaigns.models import Campaign, Seat


@dataclass(frozen=True)
class Seen:
    uid: str
    name: str
    system: str
    is_npc: bool
    in_scene: bool
    retired: bool
    player: str
    known_for: str
    statuses: tuple[tuple[str, str], ...]  # id and text
    outward: object
    playable: bool
    # Only where the seat may read the sheet:
    sheet: object = None
    concept: str = ""
    # Only for its player and the GM:
    inside: bool = False
    stage: str = ""
    locked: bool = False
    exception: bool = False
    breaches: tuple[Problem, ...] = ()
    # Only for the GM:
    hidden: bool = False
    alias: str = ""

    @property
    def card_template(self) -> str:
        return f"characters/{self.system}/card.html"

    @property
    def sheet_template(self) -> str:
        return f"characters/{self.system}/sheet.html"

    @property
    def byline(self) -> str:
        facts = [
            "" if self.is_npc else self.player or "No player",
            "Hidden from players" if self.hidden else "",
            f"Players know them as {self.alias}" if self.alias else "",
            self.known_for,
        ]
        return " · ".join(filter(None, facts))

    @property
    def badges(self) -> list[tuple[str, str]]:
        """Texts and their looks."""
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


def see(character: Character, seat: Seat | None) -> Seen:
    """With no seat, the character is outside any campaign and its owner is looking."""
    gm = seat is not None and seat.is_gm
    return _see(character, gm=gm, inside=seat is None or gm or character.seat_id == seat.pk)


def as_other_players_see(character: Character) -> Seen | None:
    return None if character.hidden else _see(character, gm=False, inside=False)


def _see(character: Character, *, gm: bool, inside: bool) -> Seen:
    system = systems.get(character.system)
    broken = tuple(breaches(problems(character))) if inside or not character.is_npc else ()
    readable = inside or sheet_is_open(character)
    return Seen(
        uid=character.uid if inside else character.public_uid,
        name=str(character) if inside else character.public_name,
        system=character.system,
        is_npc=character.is_npc,
        in_scene=character.in_scene,
        retired=character.retired,
        player=character.seat.name if character.seat and character.seat.active else "",
        known_for="" if character.alias and not inside else character.known_for,
        statuses=tuple((status.uid, status.text) for status in character.statuses.all()),
        outward=system.outward(character),
        # A sheet already in play stays so when a setting changes under it; it is only flagged.
        playable=not character.retired and (character.is_npc or character.locked or not broken),
        sheet=system.present(character, inside=inside) if readable else None,
        concept=character.concept if readable else "",
        inside=inside,
        stage=character.stage if inside else "",
        locked=inside and character.locked,
        exception=inside and character.exception,
        breaches=broken if inside else (),
        hidden=gm and character.hidden,
        alias=character.alias if gm else "",
    )


def sheet_is_open(character: Character) -> bool:
    return not character.is_npc and bool(character.campaign and character.campaign.open_sheets)


def load(characters: QuerySet[Character], campaign: Campaign) -> list[Character]:
    """These characters with their whole sheets, in a fixed number of queries, oldest first."""
    system = systems.get(campaign.system)
    joined = characters.select_related("seat", *system.joins).order_by("pk")
    loaded = list(joined.prefetch_related("statuses", *system.prefetches))
    for character in loaded:
        character.campaign = campaign
    return loaded


class Cast:
    """Everyone in the story whom a seat may know of."""

    def __init__(self, seat: Seat, *, retired: bool = False) -> None:
        known = Character.objects.known_to(seat)
        self.rows = load(known if retired else known.filter(retired=False), seat.campaign)
        self.seen = [see(character, seat) for character in self.rows]
        self.by_uid = {seen.uid: row for seen, row in zip(self.seen, self.rows, strict=True)}
        self.party = [seen for seen in self.seen if not seen.is_npc]
        # By name for players, since the order of making would say when an NPC was prepared.
        npcs = [seen for seen in self.seen if seen.is_npc]
        self.npcs = npcs if seat.is_gm else sorted(npcs, key=lambda seen: seen.name.casefold())
        self.mine = [s for s in self.party if self.by_uid[s.uid].seat_id == seat.pk]
