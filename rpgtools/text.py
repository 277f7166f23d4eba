"""Wording helpers, and Unicode normalisation that is safe on anyone's text. Pure."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import eq
from typing import Literal

STEP = 96  # characters that are normalised at once
OVERLAP = 32  # Unicode expects no real text to have more than 30 combining marks in a row
MOST_COMPOSED = 4  # characters that can compose into one
ARTICLES = ("the", "a", "an")
COMMA = re.compile("[,،，、]")  # in any script
UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL refuses the first, and UTF-8 the rest
DIGITS = re.compile(r"(\d+)")
ISOLATES = "\u2066\u2067\u2068\u2069"
FIRST_STRONG_ISOLATE, POP_ISOLATE = "\u2068", "\u2069"
# The blocks of the scripts that are written from right to left, and the marks that set a direction.
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    f"\u200f\u202a-\u202e{ISOLATES}]"
)
ISOLATED = re.compile(f"{FIRST_STRONG_ISOLATE}[^{ISOLATES}]*{POP_ISOLATE}")
NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,64}")
# Fillers, variation selectors and the empty Braille cell, which no category marks as unseen.
UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)

# Letters whose stroke or ligature Unicode does not count as an accent.
PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "ـ": ""}
    | dict.fromkeys(ISOLATES, "")
)


def normalized(text: str, form: Literal["NFC", "NFKC"] = "NFC") -> str:
    """Use this in place of `unicodedata.normalize`, and `could_fit` before it.

    That one sorts each run of combining marks in quadratic time, during which no other thread
    runs. This gives it the text in short, overlapping pieces.
    """
    if text.isascii():
        return text
    done, tail = [], ""
    for start in range(0, len(text), STEP):
        piece = unicodedata.normalize(form, tail + text[start : start + STEP])
        done.append(piece[:-OVERLAP])
        tail = piece[-OVERLAP:]
    return "".join(done) + tail


def could_fit(text: str, length: int) -> bool:
    """Whether the text might be within this length once it is normalised."""
    return len(text) <= length * MOST_COMPOSED


def is_blank(text: str) -> bool:
    """Whether nothing in it can be seen, as with a zero-width space."""
    return all(
        c.isspace() or unicodedata.category(c) in ("Cc", "Cf") or UNSEEN.match(c) for c in text
    )


def fold(text: str) -> str:
    """Text as it is searched: no letter case, no accents, single spaces, in any script."""
    return " ".join(NOT_ASCII.sub(_fold_piece, text).lower().split())


def _fold_piece(piece: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", piece[0]).casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.translate(PLAIN)


def by_name(name: str) -> tuple[list[str | int], str]:
    """A key that sorts Émile among the Es, and Guard 2 before Guard 10."""
    plain = "".join(c for c in fold(name) if not unicodedata.category(c).startswith(("P", "C")))
    pieces = DIGITS.split(plain)
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name


def isolated(name: str) -> str:
    """The name, ready to stand in an English sentence.

    Left bare, one that is written from right to left would carry along the commas, numbers and
    names beside it. The two invisible marks are plain text's own <bdi>.
    """
    if direction(name) == "ltr":
        return name
    return f"{FIRST_STRONG_ISOLATE}{without_isolates(name)}{POP_ISOLATE}"


def direction(text: str) -> Literal["ltr", "auto"]:
    """For a `dir` attribute. Left to guess, a browser would go by the first isolated name."""
    return "ltr" if text.isascii() or not RIGHT_TO_LEFT.search(ISOLATED.sub("", text)) else "auto"


def without_isolates(text: str) -> str:
    return re.sub(f"[{ISOLATES}]", "", text)


def listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = list(map(isolated, names)) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def shared_ends(one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    """How many characters or lines both begin with, and how many of the rest both end with."""
    start = sum(takewhile(bool, map(eq, one, other)))
    return start, sum(takewhile(bool, map(eq, one[start:][::-1], other[start:][::-1])))


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def counted(number: int, one: str, many: str = "") -> str:
    """Such as "1 point" and "2 points", or with `many`, "2 dice"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def with_minus(value: object) -> str:
    """Numbers with a real minus sign in place of the hyphen."""
    return str(value).replace("-", "−")


def signed(number: float) -> str:
    return with_minus(f"{number:+g}") if number else "0"
