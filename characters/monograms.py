"""What stands in for a face. It comes from the name that the reader knows, and nothing else."""

import re
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from characters.namesakes import UNSEEN
from rpgtools.text import ARTICLES, fold

COLOURS = 8  # as static/css/faces.css has them, besides grey
GREY = 0
NUMBERED = re.compile(r"(.+?) [#(]?(\d{1,2})\)?")


@dataclass(frozen=True)
class Monogram:
    letter: str
    colour: int


@lru_cache(1000)
def monogram(name: str) -> Monogram:
    """Guard 1 and Guard 2 share a colour, and are told apart by their numbers."""
    if name.startswith(UNSEEN):
        return Monogram("?", GREY)
    numbered = NUMBERED.fullmatch(name)
    stem = numbered[1] if numbered else name
    letter = numbered[2] if numbered else _initial(stem)
    return Monogram(letter, crc32(fold(stem).encode()) % COLOURS + 1)


def _initial(name: str) -> str:
    first, _, rest = name.partition(" ")
    telling = rest if rest and first.lower() in ARTICLES else name
    return next((each.upper()[0] for each in telling if each.isalnum()), "?")
