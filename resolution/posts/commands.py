"""What a text in the box asks for. What may be a command is never taken for a post. Pure."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import dropwhile

from resolution.posts import formulas
from resolution.posts.formulas import Formula
from resolution.posts.whispers import GM, Names, addressed
from rpgtools.refusal import Refusal
from rpgtools.text import is_blank, shorten

WHISPER = ("w", "whisper", "tell", "msg", "pm")
EMOTE = ("me", "em", "emote")
ROLL = ("r", "roll")
GM_ROLL = ("gmroll", "gmr", "gr")
KNOWN = (*WHISPER, "gm", "ooc", *EMOTE, *ROLL, *GM_ROLL)

COMMAND = re.compile(r"/([a-z]+)(?:\s+|$|(?=[0-9]*d[0-9f%]))", re.IGNORECASE)
SLASH = re.compile(r"[/／⁄∕]")
# How other tools begin a command, or a slip of the finger.
OTHER_PREFIX = re.compile(rf"[\\!.]({'|'.join(KNOWN)})(\s|$)", re.IGNORECASE)
FENCED = re.compile(r"(^```[^`\n]*\n(?:(?!```).*\n)*```$)", re.MULTILINE)
TWO_SLASHES = re.compile(r"^( {0,3})//", re.MULTILINE)
COMMANDS = "The commands are /w NAME, /gm, /me, /ooc, /roll and /gmroll."


@dataclass(frozen=True)
class Message:
    text: str  # the post, or the roll's label
    to: frozenset[str] | None = None  # whom it is whispered to
    emote: bool = False
    talk: bool = False  # table talk, whoever the box speaks as
    formula: Formula | None = None


def parse(text: str, names: Names) -> Message:
    """Raises a Refusal with a hint."""
    word, rest = _command(text)
    if word not in (*WHISPER, "gm"):
        return _unaddressed(text)
    to, rest = (frozenset([GM]), rest) if word == "gm" else addressed(rest, names)
    message = _unaddressed(rest)
    return replace(message, to=message.to or to)


def _unaddressed(text: str) -> Message:
    word, rest = _command(text)
    if word in (*ROLL, *GM_ROLL):
        if "\n" in rest:
            raise Refusal("A roll takes one line. Send the rest by itself.")
        formula, label = formulas.read(rest)
        plain(label)
        return Message(label, frozenset([GM]) if word in GM_ROLL else None, formula=formula)
    said = plain(rest if word in (*EMOTE, "ooc") else text)
    if is_blank(said):
        raise Refusal("Type your words after the command.")
    return Message(said, emote=word in EMOTE, talk=word == "ooc")


def is_unfinished(text: str) -> bool:
    """Whether it is a slash and no more than the first letters of a command."""
    return any(f"/{word}".startswith(text.lower()) for word in KNOWN) and bool(text)


def _command(text: str) -> tuple[str, str]:
    found = COMMAND.match(text := text.strip())
    return (found[1].lower(), text[found.end() :]) if found else ("", text)


def plain(text: str) -> str:
    """The text as a post, if no line of it outside a block of code looks like a command."""
    pieces = FENCED.split(text.strip())
    for index in range(0, len(pieces), 2):
        pieces[index] = TWO_SLASHES.sub(r"\1\\/", pieces[index])  # Markdown's own escape
        for line in pieces[index].split("\n"):
            _hold_back("".join(dropwhile(_is_unseen, line)))
    return "".join(pieces)


def _is_unseen(letter: str) -> bool:
    return is_blank(letter) or unicodedata.combining(letter) > 0


def _hold_back(line: str) -> None:
    if not (SLASH.match(line) or OTHER_PREFIX.match(line)):
        return
    word = shorten(line.split()[0], 30)
    if not SLASH.match(line):
        raise Refusal(f"“{word}” looks like a command. {COMMANDS} To send it, put \\ before it.")
    if word[0] == "/" and word[1:].lower() in KNOWN:
        why = f"“{word}” works only at the start of a new message."
    else:
        why = f"“{word}” is not a command. {COMMANDS}"
    raise Refusal(f"{why} To begin a line with a slash, type //.")
