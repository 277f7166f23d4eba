"""A contest's dice."""

from characters.models import Character
from characters.visibility import sheet_is_open
from resolution.contests.spec import AnySpec
from resolution.dice import seeds
from resolution.dice.derive import Throw
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE


def throw_for(
    act: Act,
    spec: AnySpec,
    character: Character,
    *,
    sides: int,
    count: int,
    explode: bool = False,
    openly: bool = False,
) -> Throw:
    """One contestant's dice, from the table's seed only if the whole table will see them."""
    public = spec.audience == TABLE and not spec.blind and (openly or sheet_is_open(character))
    place = str(spec.throws_before + spec.characters.index(character) + 1)
    return seeds.throw(
        act, sides=sides, count=count, side=place, secret=not public, explode=explode
    )
