"""A saved move: the stats, descriptors and powers of an approach."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from characters.files.lenient import Lenient
from characters.notamber import rules
from characters.notamber.files import Phrase, stat_named
from characters.notamber.rules import Stat


def _stat(name: Any) -> Any:
    return stat_named(name) if isinstance(name, str) else name


class Move(Lenient):
    stats: Annotated[
        tuple[Annotated[Stat, BeforeValidator(_stat)], ...], Field(max_length=len(Stat))
    ] = ()
    # Bad Stuff can be among them.
    descriptors: Annotated[tuple[Phrase, ...], Field(max_length=rules.MAX_DESCRIPTORS + 1)] = ()
    powers: Annotated[tuple[Phrase, ...], Field(max_length=rules.MAX_POWERS)] = ()
