"""The few words of a text that a search shows, with what it found marked."""

import re
from collections.abc import Sequence
from itertools import groupby

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rpgtools import limits
from rpgtools.text import fold

BEFORE, LENGTH = 50, 170  # characters
STRETCH = 1_000  # characters that are looked through at once
MARKUP = re.compile(r"^[ >#+-]+|[*`~]", re.MULTILINE)


def excerpt(text: str, terms: Sequence[str]) -> SafeString:
    """Around the first of these folded terms that the text has, or else from its start."""
    text = " ".join(MARKUP.sub("", text).split())
    start = max(_place(text, terms) - BEFORE, 0)
    end = start + LENGTH
    if start:  # whole words, in scripts that have spaces
        start = text.find(" ", start - 1, start + BEFORE // 2) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", end - BEFORE // 2, end + 1), 0) or end
    return marked("…" * (start > 0) + text[start:end] + "…" * (end < len(text)), terms)


def marked(text: str, terms: Sequence[str]) -> SafeString:
    folded, origins = _folded(text)
    found: set[int] = set()
    for term in terms:
        for match in re.finditer(re.escape(term), folded):
            # An accent folds to nothing, and belongs with the letter before it.
            end = max(origins[match.end()], origins[match.end() - 1] + 1)
            found.update(range(origins[match.start()], end))
    runs = groupby(enumerate(text), lambda each: each[0] in found)
    pieces = ((escape("".join(letter for _, letter in run)), hit) for hit, run in runs)
    return mark_safe("".join(f"<mark>{words}</mark>" if hit else words for words, hit in pieces))


def _place(text: str, terms: Sequence[str]) -> int:
    for start in range(0, len(text), STRETCH):
        stretch = text[start : start + STRETCH + limits.LINE]
        if any(map(fold(stretch).__contains__, terms)):
            folded, origins = _folded(stretch)
            places = (origins[folded.index(term)] for term in terms if term in folded)
            return start + min(places, default=0)
    return 0


def _folded(text: str) -> tuple[str, list[int]]:
    """With the place that each character came from, and one more for the end."""
    forms = {letter: " " if letter.isspace() else fold(letter) for letter in set(text)}
    origins = [place for place, letter in enumerate(text) for _ in forms[letter]]
    return "".join(map(forms.__getitem__, text)), [*origins, len(text)]
