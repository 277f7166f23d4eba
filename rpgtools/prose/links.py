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
CODE = r"^```[^`\n]*\n(?:(?!```).*\n)*```[ \t]*$|`[^`\n]+`"
OUTSIDE_CODE = re.compile(rf"{CODE}|\\[\[`\\]|{LINK.pattern}", re.MULTILINE)
HEADING = re.compile(r"(?<=\S)#.*")  # as in [[The Keep#Cellars]]
BAR = re.compile(r"(?<!\\)\|")
UNWRITABLE = str.maketrans("[]|", "() ")


class Link(NamedTuple):
    key: str
    words: str  # all that is shown of it, to every reader
    embeds: bool = False

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        name, words = found["name"], found["words"]
        if words is not None:  # in a table, a bar has a backslash before it
            name, words = name.removesuffix("\\"), words.replace("\\|", "|").strip()
        return cls(key(name), words or name.strip(), found[0].startswith("!"))


def writable(name: str) -> str:
    """The name as it can stand between the brackets."""
    return " ".join(without_isolates(name).translate(UNWRITABLE).split())


def key(name: str) -> str:
    """What a link and its target have in common, whatever their letter case and accents."""
    return fold(HEADING.sub("", writable(name)))[: limits.LINE]


def bare(key: str) -> str:
    """Without the folders and suffix of a note's file, as in [[Places/The Keep.md]]."""
    return key.rpartition("/")[2].removesuffix(".md").strip()


def with_bars_escaped(markdown: str) -> str:
    """A table would cut a link in two at its bar, and so show the name that its words hide."""
    return OUTSIDE_CODE.sub(lambda f: BAR.sub(r"\\|", f[0]) if f["name"] else f[0], markdown)


def within(markdown: str) -> Iterator[Link]:
    if "[[" in markdown:
        yield from (Link.of(found) for found in OUTSIDE_CODE.finditer(markdown) if found["name"])


def names_within(markdown: str) -> Iterator[str]:
    """As they are typed, embeds aside. They may be secrets."""
    for found in OUTSIDE_CODE.finditer(markdown):
        if found["name"] and not found[0].startswith("!"):
            yield writable(found["name"].removesuffix("\\"))


def unlinked(markdown: str) -> str:
    """With each link as its words alone, since the name behind them may be a secret."""
    return rewritten(markdown, lambda link: link.words)


def rewritten(markdown: str, write: Callable[[Link], str]) -> str:
    if "[[" not in markdown:
        return markdown
    return OUTSIDE_CODE.sub(lambda f: write(Link.of(f)) if f["name"] else f[0], markdown)
