"""Reads one Top Five as people type it, such as `#1 Advanced Pattern, WAR ×2, END and Fleet.`"""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from characters.files.lenient import tidy, word
from rpgtools.text import normalized, shorten

from .picks import (
    ADVANCED_SLOTS,
    LABEL_LENGTH,
    LIST_LENGTH,
    SPELLINGS,
    Pick,
    PickKind,
    holding,
    pick_named,
)
from .sheet import Scale, Sheet, problems

MOST_CELLS = 8  # more than a list has; each unknown one costs a search for a near miss
EMPHASIS = "*_`~†‡"  # Markdown's marks, and a footnote's

# What Amber's own rules call the Powers, besides the spellings that a sheet file takes.
_OTHER_NAMES = {
    "pattern": ("pattern imprint", "pattern initiate", "the pattern"),
    "logrus": ("logrus mastery", "logrus master", "the logrus"),
    "trump": ("trump artistry", "trump artist"),
    "magic": ("sorcery", "conjuration", "power words"),
    "shape shifting": ("shapeshifter", "shape shifter"),
}
_SPELLINGS = SPELLINGS | {
    n: SPELLINGS[power] for power, names in _OTHER_NAMES.items() for n in names
}
_LONGEST_SPELLING = max(len(spelling.split()) for spelling in _SPELLINGS)
_SCALES = {scale.value: scale for scale in Scale}
_GRADES = {"advanced": True, "adv": True, "basic": False}
_FILLERS = ("and", "&", "then", "scale")

_QUOTED = r"""["“„«][^"“”«»]*["”“»]"""
_TOKEN = re.compile(
    rf"""(?P<label>{_QUOTED})
    | (?:×|\b[xX])\s?(?P<times>[1-9])\b
    | (?P<times_next>[1-9])\s?(?:×|[xX]\b)
    | \#?(?P<number>\d{{1,3}})(?:st|nd|rd|th)?\b
    | (?P<word>[^\s,;:.!()\[\]/|+>=×·•→，、；。（）–—{EMPHASIS}-]+)""",
    re.VERBOSE,
)
_BETWEEN_ITEMS = r"[,;，、；·•→]|\s[/>–—-]\s|\s(?=\#\d|\d[.)]\s)"
_BEFORE_LABEL = re.compile(r"^(?:and\s|&\s)?\s*(?:#?(\d)[.):]\s*|#(\d)\s+)?", re.IGNORECASE)
_BEFORE_REMARK = re.compile(r"[^(\[:–—]++(?=.)")  # as in "Warfare (swords only)"
_CALLED_HOLDING = re.compile(r"holding\s*[:(]\s*(.+?)\)?|(.+?)\s*\(holding\)", re.IGNORECASE)
_HOLDING_THEN_LABEL = re.compile(
    rf"""{_QUOTED}
    | \bholding\ *+(?:\((?P<bracketed>[^()"“”]+)\)
        | [:\t|,;]\s*+(?P<next>{_QUOTED}|[^\t|,;()\#"“”„«]++(?=[\t|,;\#]|$)))""",
    re.VERBOSE | re.IGNORECASE,
)


class Unreadable(ValueError):
    """The message names the cause and the fix."""


@dataclass(frozen=True)
class _Token:
    kind: str  # a group of `_TOKEN`
    text: str
    start: int

    @property
    def word(self) -> str:
        return word(normalized(self.text, "NFKC")) if self.kind == "word" else ""


@dataclass
class _Found:
    """What has been read so far. The numbers and grades go by the place of their pick."""

    picks: list[Pick] = field(default_factory=list)
    scales: set[Scale] = field(default_factory=set)
    numbers: list[tuple[int, int]] = field(default_factory=list)
    advanced: dict[int, bool] = field(default_factory=dict)

    def add(self, more: "_Found") -> None:
        before = len(self.picks)
        self.picks += more.picks
        self.scales |= more.scales
        self.numbers += [(before + place, number) for place, number in more.numbers]
        self.advanced |= {before + place: grade for place, grade in more.advanced.items()}


def read_list(text: str, scale: Scale = Scale.PEER) -> Sheet:
    """An NPC's sheet from the words after their name. A scale among them replaces `scale`."""
    found = _read_cells(_HOLDING_THEN_LABEL.sub(_quote_label, text))
    if len(found.scales) > 1:
        named = " and ".join(sorted(found.scales))
        raise Unreadable(f"An NPC has one scale; keep one of {named}.")
    slots = _slots(found)
    picks = tuple(found.picks[slots.index(slot)] for slot in sorted(slots))
    sheet = Sheet(picks, scale=found.scales.pop() if found.scales else scale)
    if broken := problems(sheet, npc=True):
        raise Unreadable(" ".join(problem.message for problem in broken))
    for place, advanced in found.advanced.items():
        _check_grade(found.picks[place], slots[place], advanced)
    return sheet


def unknown_pick(text: str) -> str:
    guess = f" Did you mean {near}?" if (near := _near_miss(word(text)[:100])) else ""
    return f"“{shortened(text)}” is not an Attribute or a Power.{guess}"


@lru_cache(maxsize=256)  # a line is tried in several ways
def _near_miss(words: str) -> Pick | None:
    close = get_close_matches(words, _SPELLINGS, n=1, cutoff=0.75)
    return _SPELLINGS[close[0]] if close else None


def shortened(text: str) -> str:
    return shorten(tidy(text), 60)


def gaps(text: str, separator: str, start: int = 0) -> list[tuple[int, int]]:
    """Where this pattern occurs, except within quotes."""
    found = re.compile(f"{_QUOTED}|(?P<gap>{separator})").finditer(text, start)
    return [match.span() for match in found if match["gap"]]


def split_cells(text: str, separator: str) -> list[str]:
    edges = pairwise([(0, 0), *gaps(text, separator), (len(text), len(text))])
    return [text[start:end].strip() for (_, start), (end, _) in edges]


def has_words(text: str) -> bool:
    return bool(_TOKEN.search(text))


def count_picks(text: str) -> int:
    """How many picks the text spells, among whatever else."""
    tokens = _tokens(text)
    return sum(bool(_spelled(tokens, index)) for index in range(len(tokens)))


def is_only_a_list(text: str) -> bool:
    """Whether it is picks or a scale, legal or not, and no other word."""
    try:
        found = _read_words(text)
    except Unreadable:
        return False
    return bool(found.picks or found.scales)


def first_pick_at(text: str) -> int | None:
    """Where the first pick starts, with any number or grade that goes before it."""
    tokens = _tokens(text)
    picks = (i for i, token in enumerate(tokens) if token.kind == "label" or _spelled(tokens, i))
    if (index := next(picks, None)) is None:
        return None
    if index and tokens[index - 1].word in _GRADES:
        index -= 1
    before = tokens[index - 1] if index else None
    # In "Guard #1 WAR WAR…" the number is the name's, unless more slots are numbered after it.
    as_a_slot = r"1[.)].*\d|#1\b(?!.*#1).*#\d"
    if before and (before.kind == "times_next" or re.match(as_a_slot, text[before.start :])):
        index -= 1
    return tokens[index].start


def starts_a_list(text: str) -> bool:
    tokens = [t for t in _tokens(text) if t.kind in ("word", "label") and t.word not in _GRADES]
    return bool(tokens) and bool(
        tokens[0].kind == "label" or tokens[0].word in _SCALES or _spelled(tokens, 0)
    )


def _tokens(text: str) -> list[_Token]:
    found = ((str(match.lastgroup), match) for match in _TOKEN.finditer(text))
    return [_Token(kind, match[kind], match.start()) for kind, match in found]


def _spelled(tokens: list[_Token], index: int) -> tuple[Pick, int] | None:
    """The pick that the words from here on spell, and how many words that takes."""
    words = [token.word for token in tokens[index : index + _LONGEST_SPELLING]]
    for length in range(len(words), 0, -1):
        if pick := _SPELLINGS.get(" ".join(words[:length])):
            return pick, length
    return None


def _quote_label(match: re.Match[str]) -> str:
    """Makes one pick of "Holding (Army, navy)", or of "Holding" with its label in the next cell."""
    label = (match["bracketed"] or match["next"] or "").strip(f' ."“”„«»{EMPHASIS}')
    before = re.split(rf"[\t|]|{_BETWEEN_ITEMS}", match.string[: match.start()])[-1]
    ends_a_label = not is_only_a_list(before) and any(
        token.word not in ("", *_FILLERS) for token in _tokens(before)
    )
    if ends_a_label or not any(token.word for token in _tokens(label)):
        return match[0]
    suggested = (pick := pick_named(label)) and pick.kind is PickKind.HOLDING
    is_more_list = is_only_a_list(label) or (match["next"] and count_picks(label) > 1)
    return match[0] if is_more_list and not suggested else f'"{label}" '


def _read_cells(text: str) -> _Found:
    """Where each pick has a cell, or a place between commas, unknown words there are a Holding."""
    cells = list(filter(has_words, split_cells(text, r"[\t|]")))
    if len(cells) < 3:
        cells = list(filter(has_words, split_cells(text, rf"[\t|]|{_BETWEEN_ITEMS}")))
    # With no known pick at all, it is more likely a description than five Holdings.
    if not (3 <= len(cells) <= MOST_CELLS and count_picks(text)):
        return _read_words(text)
    found = _Found()
    for cell in cells:
        found.add(_read_cell(cell))
    return found


def _read_cell(cell: str) -> _Found:
    try:
        return _read_words(cell)
    except Unreadable:
        picks, joined, last = cell.partition(" and ")
        if joined and is_only_a_list(picks):
            found = _read_words(picks)
            found.add(_read_cell(last))
            return found
        if count_picks(cell) > 1 or re.search(_QUOTED, cell):
            raise
    before = _BEFORE_LABEL.match(cell)
    assert before
    label = cell[before.end() :].strip(f" .{EMPHASIS}")
    if called := _CALLED_HOLDING.fullmatch(label):
        label = called[1] or called[2]
    else:
        _refuse_a_slip(label)
    return _Found([_holding(label)], numbers=[(0, int(n)) for n in before.groups() if n])


def _refuse_a_slip(label: str) -> None:
    """Or "Patern" would become a Holding, and nobody would notice until a contest."""
    words = _plain_words(label)
    near = _near_miss(words[:100])
    if near and (near.kind is not PickKind.HOLDING or words in _SPELLINGS):
        raise _unknown(label)
    head = _BEFORE_REMARK.match(label)
    pick = _SPELLINGS.get(_plain_words(head[0])) if head else None
    if pick and pick.kind is not PickKind.HOLDING:
        raise Unreadable(
            f"Is “{shortened(label)}” {pick} or a Holding? Drop the remark, or quote all of it."
        )


def _plain_words(text: str) -> str:
    return " ".join(t.word for t in _tokens(text) if t.word and t.word not in _GRADES)


def _read_words(text: str) -> _Found:
    tokens, found, index, times = _tokens(text), _Found(), 0, 1
    while index < len(tokens):
        token, length, place = tokens[index], 1, len(found.picks)
        if spelled := _spelled(tokens, index):
            pick, length = spelled
            found.picks += [pick] * times
            times = 1
        elif token.kind == "label":
            found.add(_read_quoted(token.text[1:-1]))
        elif token.kind == "number":
            found.numbers.append((place, int(token.text)))
        elif token.kind == "times_next":
            times = int(token.text)
        elif token.kind == "times" and found.picks:
            found.picks += found.picks[-1:] * (int(token.text) - 1)
        elif token.word in _SCALES:
            found.scales.add(_SCALES[token.word])
        elif token.word in _GRADES:
            # In "Pattern (Advanced)" it follows its Power.
            follows = text[: token.start].rstrip().endswith("(") or index + 1 == len(tokens)
            found.advanced[place - follows] = _GRADES[token.word]
        elif token.word not in _FILLERS:
            raise _unknown(token.text)
        index += length
    if times > 1 or not set(found.advanced) <= set(range(len(found.picks))):
        raise Unreadable(f"In “{shortened(text)}”, a pick is missing.")
    return found


def _read_quoted(label: str) -> _Found:
    """A Holding, unless the quotes are a spreadsheet's, around a whole list."""
    if count_picks(label) >= LIST_LENGTH - 1:
        return _read_cells(label)
    return _Found([_holding(label)])


def _holding(label: str) -> Pick:
    if len(tidy(label)) > LABEL_LENGTH:
        raise Unreadable(f"A Holding's label takes up to {LABEL_LENGTH} characters.")
    return pick_named(label) or holding(label)


def _unknown(text: str) -> Unreadable:
    return Unreadable(f'{unknown_pick(text)} Put a Holding in quotes: "Border Riders".')


def _slots(found: _Found) -> list[int]:
    """The slot of each pick: as numbered if all are, or else as they come."""
    in_order = list(range(1, len(found.picks) + 1))
    given = [number for _, number in found.numbers]
    if sorted(given) == in_order:
        return given
    if any(number != place + 1 for place, number in found.numbers):
        raise Unreadable(
            f"Number the picks from 1 to {LIST_LENGTH}, once each, or leave the numbers out. "
            "For two picks of one Attribute, write WAR WAR or WAR ×2."
        )
    return in_order


def _check_grade(pick: Pick, slot: int, advanced: bool) -> None:
    if pick.kind is not PickKind.POWER:
        raise Unreadable(f"Only a Power is Advanced or basic, and {pick} is not one.")
    if advanced != (slot in ADVANCED_SLOTS):
        said = "Advanced" if advanced else "basic"
        raise Unreadable(
            f"A Power is Advanced at #1 or #2 and basic below, so {pick} at #{slot} is not "
            f"{said}; move it, or drop that word."
        )
