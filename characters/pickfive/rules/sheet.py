"""A character's sheet, and what makes it legal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from characters.files.lenient import word
from characters.problems import Problem
from rpgtools.text import counted, listed

from .picks import ADVANCED_SLOTS, ATTRIBUTES, LIST_LENGTH, WEIGHTS, Pick, PickKind, pick_named

FEW_POSSESSIONS = 4  # about one of each kind; more is advised against, never refused

# Limits of storage, not of the game.
MOST_POSSESSIONS = 50
POSSESSION_NAME_LENGTH = 120
POSSESSION_NOTE_LENGTH = 1000


class Scale(StrEnum):
    """House rule: how far above or below the player characters an NPC stands."""

    MORTAL = "mortal"
    PEER = "peer"
    ELDER = "elder"

    @property
    def height(self) -> int:
        return list(Scale).index(self)


class PossessionKind(StrEnum):
    ARTIFACT = "artifact"
    CREATURE = "creature"
    SHADOW = "shadow"
    ALLY = "ally"


@dataclass(frozen=True)
class Possession:
    kind: PossessionKind
    name: str
    note: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Slot:
    number: int  # 1 is the most important
    pick: Pick

    @property
    def advanced(self) -> bool:
        return self.pick.kind is PickKind.POWER and self.number in ADVANCED_SLOTS


@dataclass(frozen=True)
class Rating:
    """Where some Attributes, Powers or Holdings stand on one list."""

    ground: tuple[Pick, ...]
    slots: tuple[int, ...]  # best first

    @property
    def weight(self) -> int:
        return sum(WEIGHTS[slot] for slot in self.slots)

    @property
    def lacking(self) -> bool:
        """Everyone has some of each Attribute, but only the Powers and Holdings that they pick."""
        return not self.slots and all(pick.kind is not PickKind.ATTRIBUTE for pick in self.ground)

    @property
    def ground_words(self) -> str:
        return " + ".join(str(pick) for pick in self.ground)

    @property
    def count_words(self) -> str:
        return counted(len(self.slots), "pick")

    @property
    def slot_words(self) -> str:
        if self.slots:
            return listed(f"#{slot}" for slot in self.slots)
        return "doesn't have it" if self.lacking else "unranked"

    @property
    def working(self) -> str:
        """Keep this as secret as the sheet: each weight has only one set of slots that gives it."""
        if not self.slots:
            return f"{self.ground_words}: {self.slot_words}"
        where, kinds = f"{self.ground_words} at {self.slot_words}", [p.kind for p in self.ground]
        if kinds == [PickKind.HOLDING]:
            return where
        if kinds == [PickKind.POWER]:
            return f"{where}, {'Advanced' if self.slots[0] in ADVANCED_SLOTS else 'basic'}"
        terms = " + ".join(str(WEIGHTS[slot]) for slot in self.slots)
        total = f"{terms} = {self.weight}" if len(self.slots) > 1 else terms
        return f"{where}: {self.count_words}, weight {total}"


@dataclass(frozen=True)
class Sheet:
    picks: tuple[Pick, ...] = ()
    possessions: tuple[Possession, ...] = ()
    scale: Scale = Scale.PEER

    @property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(Slot(number, pick) for number, pick in enumerate(self.picks, start=1))

    @property
    def attributes(self) -> tuple[Rating, ...]:
        return tuple(self.rating([attribute]) for attribute in ATTRIBUTES)

    def rating(self, ground: Iterable[Pick]) -> Rating:
        """Pools the slots of everything named. A pick past the fifth counts for nothing."""
        named = {pick.key: pick for pick in ground}
        top = enumerate(self.picks[:LIST_LENGTH], start=1)
        return Rating(tuple(named.values()), tuple(n for n, pick in top if pick.key in named))


def problems(sheet: Sheet, *, npc: bool = False) -> list[Problem]:
    found = [Problem("picks", message, "picks") for message in _bad_picks(sheet.picks)]
    missing = LIST_LENGTH - len(sheet.picks)
    walk_on = npc and not sheet.picks  # house rule: an NPC may have just a scale
    if missing and not walk_on:
        fix = f"add {missing} more" if missing > 0 else f"remove {-missing}"
        message = f"The list takes exactly {LIST_LENGTH} picks and has {len(sheet.picks)}; {fix}."
        found.append(Problem("picks", message))
    if sheet.scale is not Scale.PEER and not npc:
        message = f"Only an NPC can be {sheet.scale}: set a player character's scale to peer."
        found.append(Problem("picks", message, "scale"))
    if any(not possession.name for possession in sheet.possessions):
        message = "Every possession needs a name; name it or remove it."
        found.append(Problem("possessions", message, "possessions"))
    if len(sheet.possessions) > FEW_POSSESSIONS:
        message = (
            f"{len(sheet.possessions)} possessions is more than the {FEW_POSSESSIONS} or so that "
            "come free. Consider spending a pick on a Holding that covers them."
        )
        found.append(Problem("possessions", message, "possessions", advice=True))
    return found


def why_not_add(picks: tuple[Pick, ...], pick: Pick) -> str:
    """The rule that one more pick would break, or "" when it fits."""
    if len(picks) >= LIST_LENGTH:
        return f"The list takes exactly {LIST_LENGTH} picks; remove one to make room."
    once_only = pick.name and pick.kind is not PickKind.ATTRIBUTE
    if once_only and pick.key in {other.key for other in picks}:
        return f"Only Attributes may repeat, and {pick} is on the list already."
    return _misleading_label(pick)


def _misleading_label(pick: Pick) -> str:
    """Ruling: on a card or in the log, such a Holding would pass for the real thing."""
    if pick.kind is not PickKind.HOLDING:
        return ""
    real = pick_named(word(pick.name).removeprefix("advanced "))
    if real is None or real.kind is PickKind.HOLDING:
        return ""
    kind = "an Attribute" if real.kind is PickKind.ATTRIBUTE else "a Power"
    return (
        f"A Holding can't be labelled “{pick}”: {real} is {kind}. Pick that, or change the label."
    )


def _bad_picks(picks: tuple[Pick, ...]) -> Iterator[str]:
    if any(not pick.name for pick in picks):
        yield "A Holding needs a label, such as Army; label it or remove it."
    yield from dict.fromkeys(filter(None, map(_misleading_label, picks)))
    once_only = [pick for pick in picks if pick.name and pick.kind is not PickKind.ATTRIBUTE]
    names = {pick.key: pick.name for pick in reversed(once_only)}
    for key, times in Counter(pick.key for pick in once_only).items():
        if times > 1:
            yield f"Only Attributes may repeat, and {names[key]} is picked {times} times; keep one."
