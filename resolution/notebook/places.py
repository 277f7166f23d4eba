"""Where a page's text puts its pictures: `![[Picture 1]]`, or `![[GM picture 1]]`. Pure.

A picture goes by a number, since the name of its file may give a secret away.
"""

import re
from collections.abc import Callable, Container
from itertools import count

from rpgtools.prose.links import CODE

NAME = re.compile(r"(?P<gm>GM )?picture (?P<number>[1-9]\d{0,2})", re.IGNORECASE)
PLACE = re.compile(rf"{CODE}|!\[\[(?P<name>{NAME.pattern})\]\]", re.IGNORECASE | re.MULTILINE)


def name_of(number: int, *, gm_only: bool) -> str:
    return f"{'GM picture' if gm_only else 'Picture'} {number}"


def free_number(taken: Container[int]) -> int:
    return next(number for number in count(1) if number not in taken)


def rewritten(text: str, write: Callable[[str], str | None]) -> str:
    """`write` gets each place's name in lower case, and with None leaves it as it is."""

    def written(found: re.Match[str]) -> str:
        new = write(found["name"].lower()) if found["name"] else None
        return found[0] if new is None else new

    return PLACE.sub(written, text) if "![[" in text else text


def without_pictures(text: str) -> str:
    return rewritten(text, lambda name: "")
