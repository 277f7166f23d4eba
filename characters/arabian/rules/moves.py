"""A saved move: the names that make a pool, and what it is for."""

from typing import Annotated, Any, Final, Literal

from pydantic import BeforeValidator, Field

from characters.arabian.rules.files import Distinct, Name, OptionalName
from characters.arabian.rules.sheet import MOST_OF_A_KIND, MOST_PROPERTIES, Condition, Function
from characters.files.lenient import AnyCase, Lenient

ATTACK, DEFENCE = "attack", "defence"  # the two that are remembered unasked
WOUND: Final = "wound"


def _by_item(value: Any) -> Any:
    """A plain list of names means those items, with none of their properties."""
    is_plain = isinstance(value, list) and all(isinstance(name, str) for name in value)
    return dict.fromkeys(value, ()) if is_plain else value


Names = Annotated[tuple[Name, ...], Field(max_length=2 * MOST_OF_A_KIND)]
Properties = Annotated[tuple[Name, ...], Field(max_length=MOST_PROPERTIES)]


class Move(Lenient):
    function: Annotated[Function, AnyCase]
    specializations: Names = ()
    gear: Annotated[
        dict[Name, Properties],
        Field(max_length=MOST_OF_A_KIND),
        Distinct,
        BeforeValidator(_by_item),
    ] = {}
    advantages: Names = ()
    aim: Annotated[Literal["wound"] | Condition | None, AnyCase] = None  # None unless an attack
    target: OptionalName = ""  # from the campaign's list
    # These two are for a usual defence.
    ask_first: Annotated[bool, AnyCase] = False
    at_job: Annotated[bool, AnyCase] = True  # which of a quick NPC's pools
