"""`[[Links]]`, which name a page or a character. What they lead to depends on who reads them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from rpgtools import limits
from rpgtools.text import fold, without_isolates

# [[name]] or [[name|words]]. Note-taking apps put ! before one to embed it.
LINK = re.compile(
    rf"!?\[\[(?! *[|\]])(?P<name>[^\[\]|\n]{{1,{2 * limits.LINE}}})"
    rf"(?:\|(?P<words>[^\[\]\n]{{0,{2 * limits.LINE}}}))?\]\](?!\((?:https?|mailto):)"
)
CODE = r"^```[^`\n]*\n(?:(?!```).*\n)*```$|`[^`\n]+`"
OUTSIDE_CODE = re.compile(rf"{CODE}|\\[\[`\\]|{LINK.pattern}", re.MULTILINE)
HEADING = re.compile(r"(?<=\S)#.*")  # as in [[The Keep#Cellars]]
UNWRITABLE = str.maketrans("[]|", "() ")


class Link(NamedTuple):
    key: str
    words: str  # all that is shown of it, to every reader

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        return cls(key(found["name"]), (found["words"] or "").strip() or found["name"].strip())


def writable(name: str) -> str:
    """The name as it can stand between the brackets."""
    return " ".join(without_isolates(name).translate(UNWRITABLE).split())


def key(name: str) -> str:
    """What a link and its target have in common, whatever their letter case and accents."""
    return fold(HEADING.sub("", writable(name)))[: limits.LINE]


def within(markdown: str) -> Iterator[Link]:
    if "[[" in markdown:
        yield from (Link.of(found) for found in OUTSIDE_CODE.finditer(markdown) if found["name"])


def unlinked(markdown: str) -> str:
    """With each link as its words alone, since the name behind them may be a secret."""
    return rewritten(markdown, lambda link: link.words)


def rewritten(markdown: str, write: Callable[[Link], str]) -> str:
    if "[[" not in markdown:
        return markdown
    return OUTSIDE_CODE.sub(lambda f: write(Link.of(f)) if f["name"] else f[0], markdown)
