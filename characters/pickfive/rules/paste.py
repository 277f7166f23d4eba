"""Reads NPCs from pasted lines such as `Corwin: WAR WAR END END Pattern`."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from characters.files.lenient import tidy, word
from rpgtools import limits
from rpgtools.text import shorten

from .picks import LABEL_LENGTH, SPELLINGS, Pick, holding, pick_named
from .sheet import Scale, Sheet, problems

MOST_LINES = 100
LINE_LENGTH = 500

_SCALES = {scale.value: scale for scale in Scale}
_LONGEST_SPELLING = max(len(spelling.split()) for spelling in SPELLINGS)
_TOKEN = re.compile(r"""["“„](?P<label>[^"“”]*)["”“]|(?P<word>[^\s,;()]+)""")
_SCALE_AFTER_NAME = re.compile(rf"\(\s*({'|'.join(Scale)})\s*\)\s*$", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


class Unreadable(ValueError):
    """The message names the cause and the fix."""


@dataclass(frozen=True)
class PastedNPC:
    name: str
    sheet: Sheet


@dataclass(frozen=True)
class Paste:
    npcs: tuple[PastedNPC, ...] = ()  # empty if any line is bad, so that nothing is half added
    errors: tuple[str, ...] = ()


def read_paste(text: str) -> Paste:
    lines = [(n, line) for n, line in enumerate(text.splitlines(), start=1) if line.strip()]
    if not lines:
        return Paste(errors=("Give one NPC a line, such as “Corwin: WAR WAR END END Pattern”.",))
    if len(lines) > MOST_LINES:
        return Paste(errors=(f"That is {len(lines)} lines; paste up to {MOST_LINES} at a time.",))
    npcs, errors = [], []
    for number, line in lines:
        try:
            npcs.append(_read_line(line))
        except Unreadable as error:
            errors.append(f"Line {number}, “{_shortened(line)}”: {error}")
    return Paste(errors=tuple(errors)) if errors else Paste(tuple(npcs))


def read_list(text: str, scale: Scale = Scale.PEER) -> Sheet:
    """An NPC's sheet from the words after their name. A scale among them replaces `scale`."""
    tokens = list(_TOKEN.finditer(text))
    picks: list[Pick] = []
    scales: set[Scale] = set()
    while tokens:
        if named_scale := _SCALES.get(word(tokens[0][0])):
            scales.add(named_scale)
            del tokens[0]
        else:
            pick, length = _next_pick(tokens)
            picks.append(pick)
            del tokens[:length]
    if len(scales) > 1:
        raise Unreadable("An NPC has one scale; keep one of " + " and ".join(sorted(scales)) + ".")
    sheet = Sheet(tuple(picks), scale=scales.pop() if scales else scale)
    if found := problems(sheet, npc=True):
        raise Unreadable(" ".join(problem.message for problem in found))
    return sheet


def unknown_pick(text: str) -> str:
    close = get_close_matches(word(text), SPELLINGS, n=1, cutoff=0.75)
    guess = f" Did you mean {SPELLINGS[close[0]]}?" if close else ""
    return f"“{_shortened(text)}” is not an Attribute or a Power.{guess}"


def _read_line(line: str) -> PastedNPC:
    if len(line) > LINE_LENGTH:
        raise Unreadable(f"A line takes up to {LINE_LENGTH} characters; give one NPC a line.")
    name, rest = _split_name(_BULLET.sub("", line.lstrip("\ufeff")).strip())
    if scale := _SCALE_AFTER_NAME.search(name):
        name, rest = name[: scale.start()], f"{rest} {scale[1]}"
    name = tidy(name)
    if not name:
        raise Unreadable("Start the line with the NPC's name and a colon.")
    if len(name) > limits.NAME:
        raise Unreadable(f"A name takes up to {limits.NAME} characters; shorten it.")
    if not _TOKEN.search(rest):
        raise Unreadable("After the name and a colon, give five picks, or just a scale.")
    return PastedNPC(name, read_list(rest))


def _split_name(line: str) -> tuple[str, str]:
    """The name ends at a colon; failing that at a spreadsheet's tab, or at the first pick."""
    unquoted = re.split('["“„]', line, maxsplit=1)[0]
    colon = ":" in unquoted or re.search(r'^[^"“„]*["“„][^"“”]*["”“][^"“„]*:', line)
    if colon or "\t" in line:
        name, _, rest = line.partition(":" if colon else "\t")
        return name, rest
    tokens = list(_TOKEN.finditer(line))
    for index, token in enumerate(tokens):
        if token["label"] is not None or _spelled(tokens[index:]):
            return line[: token.start()].rstrip(" ,;"), line[token.start() :]
    return line, ""


def _next_pick(tokens: list[re.Match[str]]) -> tuple[Pick, int]:
    if (label := tokens[0]["label"]) is not None:
        if len(tidy(label)) > LABEL_LENGTH:
            raise Unreadable(f"A Holding's label takes up to {LABEL_LENGTH} characters.")
        return pick_named(label) or holding(label), 1
    if found := _spelled(tokens):
        return found
    # Taking any unknown word as a Holding would turn a slip like "Patern" into one.
    raise Unreadable(f'{unknown_pick(tokens[0][0])} Put a Holding in quotes: "Border Riders".')


def _spelled(tokens: list[re.Match[str]]) -> tuple[Pick, int] | None:
    """The pick that the next words spell, and how many words that takes."""
    for length in range(min(_LONGEST_SPELLING, len(tokens)), 0, -1):
        if pick := pick_named(" ".join(token[0] for token in tokens[:length])):
            return pick, length
    return None


def _shortened(text: str) -> str:
    return shorten(tidy(text), 60)
