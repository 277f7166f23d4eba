"""Whom a whisper names. Anything short of one clear answer is refused. Pure."""

import re
from collections.abc import Sequence

from rpgtools import limits
from rpgtools.refusal import Refusal
from rpgtools.text import ARTICLES, fold, listed, shorten

GM = "gm"  # stands for all of them
ENCLOSED = re.compile(r"[\"“„«\[](.{1,400}?)[\"”“»\]][:,]?(?:\s+|$)")
WORD = re.compile(r"\S+")
ANOTHER = re.compile(r"(?:,? +(?:and|&)|,) +@?([\w-]+)", re.IGNORECASE)

Names = Sequence[tuple[str, str]]  # each name that someone goes by, and who that is


def addressed(text: str, names: Names) -> tuple[frozenset[str], str]:
    """Those whom the text begins by naming, and the rest of it."""
    if enclosed := ENCLOSED.match(text):
        return _each_of(enclosed[1], names), text[enclosed.end() :]
    to, rest = _first_words(text, names)
    more = ANOTHER.match(text, len(text.removesuffix(rest).rstrip(" ,")))
    if more and (_called(more[1], names) | _first_named(more[1], names)) - {*to, GM}:
        first, other = text[: more.start()], more[1]
        raise Refusal(f"Is this for {other} too? Write /w [{first}] or /w [{first}, {other}].")
    return to, rest


def _first_words(text: str, names: Names) -> tuple[frozenset[str], str]:
    words = list(WORD.finditer(text[: 2 * limits.NAME]))
    if not words:
        raise Refusal("Say to whom: /w NAME, and then your words.")
    whole = [(word.end(), _called(text[: word.end()], names)) for word in words]
    if found := [(end, who) for end, who in whole if who]:
        end = found[-1][0]
        return _one(text[:end], set().union(*(who for _, who in found)), names), text[end:].lstrip()
    first, *rest = text.split(maxsplit=1)
    return _each_of(first, names), "".join(rest)


def _each_of(typed: str, names: Names) -> frozenset[str]:
    several = [typed] if _called(typed, names) else typed.strip(",").split(",", limits.SEATS)
    return frozenset().union(
        *(_one(name, _called(name, names) or _first_named(name, names), names) for name in several)
    )


def _key(name: str) -> str:
    return fold(name).removeprefix("@").rstrip(":,")


def _called(typed: str, names: Names) -> set[str]:
    key = _key(typed)
    return {who for name, who in [*names, ("GM", GM), ("the GM", GM)] if key and _key(name) == key}


def _first_named(typed: str, names: Names) -> set[str]:
    key = _key(typed)
    return {who for name, who in names if key not in ARTICLES and _key(name).split()[:1] == [key]}


def _one(typed: str, found: set[str], names: Names) -> frozenset[str]:
    if len(found) == 1:
        return frozenset(found)
    typed = shorten(typed.strip(), limits.NAME)
    if found:
        raise Refusal(
            f"“{typed}” could be more than one person. "
            "Put the whole name in quotes, or choose under “Seen by”."
        )
    known = listed(dict.fromkeys(["GM", *(name for name, who in names if who != GM)]), "or")
    raise Refusal(f"No player goes by “{typed}”. Whisper to {shorten(known, limits.LINE)}.")
