"""Wording helpers. Pure."""

import unicodedata
from collections.abc import Iterable

# Letters whose stroke or ligature Unicode does not count as an accent.
PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "ـ": ""}
)


def fold(text: str) -> str:
    """Text as it is searched: no letter case, no accents, single spaces, in any script."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.translate(PLAIN).split())


def listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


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
