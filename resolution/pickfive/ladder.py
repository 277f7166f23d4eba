"""Everyone in order on one Attribute, Power or Holding. For the GM's eyes only."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from characters.pickfive.rules import Pick, PickKind, Scale, Sheet
from characters.visibility import VisibleCharacter
from resolution.pickfive import rules
from rpgtools.campaigns.models import Campaign


@dataclass(frozen=True)
class Rung:
    place: int  # after two tied for first comes third
    names: str
    tied: bool
    slots: str
    ranked: bool
    scale: str  # empty for peers


@dataclass(frozen=True)
class Ladder:
    name: str
    rungs: list[Rung]


def ladder(pick: Pick, cast: Sequence[tuple[str, Sheet]], *, strict: bool) -> Ladder:
    """Everyone has some of each Attribute, but a Power's ladder lists only those who have it."""
    standings = [rules.standing(name, sheet, [pick]) for name, sheet in cast]
    if pick.kind is not PickKind.ATTRIBUTE:
        standings = [each for each in standings if each.rating.slots]
    rungs, above = [], 0
    for place in rules.rank(standings, strict=strict):
        level = [standings[index] for index in place]
        # Under the strict tie-break, those who are level may differ in their later slots.
        slots = dict.fromkeys(" ".join(f"#{n}" for n in each.rating.slots) for each in level)
        rungs.append(
            Rung(
                place=above + 1,
                names=", ".join(each.name for each in level),
                tied=len(level) > 1,
                slots=" / ".join(slots) or "unranked",
                ranked=bool(level[0].rating.slots),
                scale="" if level[0].scale is Scale.PEER else level[0].scale,
            )
        )
        above += len(level)
    return Ladder(pick.name, rungs)


def ladders(
    picks: Iterable[Pick], cast: Iterable[VisibleCharacter], campaign: Campaign
) -> list[Ladder]:
    """Those that anyone stands on, from a GM's view of the cast."""
    sheets = [(s.name, s.sheet) for s in cast if s.playable and isinstance(s.sheet, Sheet)]
    strict = campaign.pickfive_options.strict_tie_break
    return [found for pick in picks if (found := ladder(pick, sheets, strict=strict)).rungs]
