"""Text as Discord takes it: its Markdown, its lengths and its rules for names. Pure."""

import re
from collections.abc import Iterator

from rpgtools.text import is_blank, without_isolates

BREAK = "\u200b"  # a zero-width space
LONGEST_NAME = 80
MARKUP = re.compile(r"[\\*_~`|<>\[\]#]")
LIST_ITEM = re.compile(r"^( *)(\d*)((?<=\d)\.|(?<!\d)[-+])(?=\s)", re.MULTILINE)
MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)|<(?=#\d|/[^<>\s]{1,32}[ :])")
SMALL_PRINT = re.compile(r"-(?=#(\s|$))")
FENCE = "```"
PLACES_TO_SPLIT = [re.compile(each) for each in (r"\n\n", r"\n", r"[.!?…。][”’\"')*_]*\s", r"\s")]
# Discord refuses a name with these in it, so each gives way to its twin.
NAME_TWINS = str.maketrans("@#:`", "＠＃：ˋ")
RESERVED = re.compile(r"(?<=dis)c(?=ord)|c(?=lyde)|(?<=^ev)e(?=ryone$)|(?<=^h)e(?=re$)", re.I)
CYRILLIC_TWINS = str.maketrans("cCeE", "сСеЕ")


def plain(text: str) -> str:
    """Text that is to be read just as it was typed."""
    return LIST_ITEM.sub(r"\1\2\\\3", MARKUP.sub(r"\\\g<0>", prose(text)))


def prose(markdown: str) -> str:
    """Someone's Markdown, less what would look like a mention or like our own small print."""
    return SMALL_PRINT.sub(f"-{BREAK}", MENTION.sub(rf"\g<0>{BREAK}", markdown))


def username(name: str) -> str:
    """As near to the name as Discord allows. Empty if nothing of it could be seen."""
    name = " ".join(without_isolates(name).translate(NAME_TWINS).split())
    name = RESERVED.sub(lambda letter: letter[0].translate(CYRILLIC_TWINS), name)
    return "" if is_blank(name) else _start(name, LONGEST_NAME).strip()


def split(text: str, size: int) -> Iterator[str]:
    """Pieces within this size, cut between paragraphs, or else lines, sentences or words."""
    text, in_code = text.strip(), False
    while text:
        piece = _start(text, size - 2 * len(f"{FENCE}\n"))
        if piece != text:
            piece = piece[: _best_cut(piece)]
        text = text[len(piece) :].lstrip("\n")
        opening = f"{FENCE}\n" if in_code else ""
        in_code ^= piece.count(FENCE) % 2 == 1
        if piece.strip():
            yield opening + piece.rstrip() + (f"\n{FENCE}" if in_code else "")


def length(text: str) -> int:
    """In UTF-16, which is never fewer than Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _start(text: str, size: int) -> str:
    return text[:size].encode("utf-16-le", "replace")[: 2 * size].decode("utf-16-le", "ignore")


def _best_cut(piece: str) -> int:
    for place in PLACES_TO_SPLIT:
        if ends := [found.end() for found in place.finditer(piece, len(piece) // 2)]:
            return ends[-1]
    return len(piece.rstrip("\\`")) or len(piece)  # not inside an escape or a fence
