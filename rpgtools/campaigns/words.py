"""The vocabulary of the journal: audiences, kinds of entry, and the words of a part."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rpgtools.campaigns.models import AudienceKind, Entry, Part, Reach, Seat
from rpgtools.text import fold, listed


@dataclass(frozen=True)
class Audience:
    kind: str
    seats: tuple[Seat, ...] = ()

    def includes(self, seat: Seat | None) -> bool:
        return seat is not None and (seat.is_gm or self == TABLE or seat in self.seats)

    def __str__(self) -> str:
        if self.kind == AudienceKind.TABLE:
            return "the whole table"
        return "only " + listed([*(seat.name for seat in self.seats), "the GM"])


TABLE = Audience(AudienceKind.TABLE)
GM_ONLY = Audience(AudienceKind.GM)


def only(*seats: Seat | None) -> Audience:
    """These players and the GMs."""
    players = sorted({seat for seat in seats if seat and not seat.is_gm}, key=lambda s: s.pk)
    return Audience(AudienceKind.CHOSEN, tuple(players)) if players else GM_ONLY


def audience_of(entry: Entry) -> Audience:
    if entry.audience != AudienceKind.CHOSEN:
        return Audience(entry.audience)
    return only(*(reader.seat for reader in entry.readers.select_related("seat")))


SHOWN = ("title", "who", "dice", "verdict", "tone", "badges", "text", "working")
SEARCHED = ("title", "who", "verdict", "badges", "text", "working")


@dataclass(frozen=True)
class Words:
    """One part of an entry. Every page, search and export is made from these same fields."""

    title: str = ""
    who: str = ""  # whose dice, working or verdict follows
    dice: Mapping[str, Any] | None = None
    verdict: str = ""
    tone: str = ""  # an outcome, which colours the verdict
    badges: tuple[str, ...] = ()
    text: str = ""
    working: str = ""
    chance: float | None = None  # of success or a win, before the roll

    subject: str = ""
    outcome: str = ""
    reach: str = Reach.ALL
    seat: Seat | None = None
    sealed: bool = False

    def part(self, entry: Entry) -> Part:
        data = {name: value for name in SHOWN if (value := getattr(self, name))}
        if self.chance is not None:
            data["chance"] = round(self.chance, 6)
        return Part(
            campaign_id=entry.campaign_id,
            entry=entry,
            reach=self.reach,
            seat=self.seat,
            sealed=self.sealed,
            data=data,
            subject=self.subject,
            outcome=self.outcome,
            rolled=bool(self.dice),
            folded=searchable(data),
        )


def searchable(data: Mapping[str, Any]) -> str:
    """The text that a part with this `data` is found by."""
    words = {**data, "badges": " ".join(data.get("badges", ()))}
    return fold(" ".join(words.get(name, "") for name in SEARCHED))


@dataclass(frozen=True)
class Kind:
    """How one kind of entry is presented. The key is stored, so it never changes."""

    key: str
    label: str
    look: str = "aside"  # card, speech, aside or heading
    voidable: bool = False
    amends: bool = False  # its target has changed, so open pages draw that again
    in_recap: bool = True
    system: str = ""  # if only one system has it
    template: str = "campaigns/entry.html"


kinds: dict[str, Kind] = {}


def register(kind: Kind) -> Kind:
    """Call it in a module that its app's `ready` imports, since commands load no views."""
    kinds[kind.key] = kind
    return kind
