"""What documents, chat and spreadsheets put around a pasted list: bullets, bylines and headers."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from characters.files.lenient import word

from .picks import pick_named
from .typed_lists import EMPHASIS, count_picks, split_cells, starts_a_list

_INVISIBLE = re.compile(
    r"[\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a-\u202e\u2066-\u2069]"
    r"|\x1b\[[\d;]*m"  # a terminal's colours
)
# Word's bullets come as a letter of its symbol fonts, or as an "o".
_BULLET = re.compile(
    r"""(?:[>•◦▪▫■□●○‣⁃·➢➤►✓☐\uf000-\uf0ff]\s*
    | (?:[-*+–—]|\[[ xX]\]|\(?\d{1,3}[.)]|\(?[a-z]\))\s+
    | (?:o|\w{1,4}\.)\t\s*)+""",
    re.VERBOSE,
)
_ROW_NUMBER = re.compile(r"\d{1,3}[\t,;]\s*")
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_SPEAKER = re.compile(
    rf"\[?(?:[\d/.-]{{6,10}},?\s)?{_TIME}\]?\s+(?:-\s)?(?:[^:]{{1,60}}:\s+(?=.*\S))?"
)
_BYLINE = re.compile(rf".*\s\[?{_TIME}\]?")
_RULE = re.compile(r"[-=_*+|:,;\s—─]*|```\w*|sep=.")
_FOOTNOTE = re.compile(r"[*†‡]+\s*(?:\S+\s+){3,}\S*[.)]")
_FOOTNOTE_MARK = re.compile(r"(?:\*++(?!.*\*)|[†‡¹²³]+|\[\d\])\s*(?=(\S))")
_HEADING = re.compile(r"#+\s.*|.*:[*_]*|\*\*.*\*\*")
_ALL_QUOTED = re.compile(r'"(?:[^"]|"")*"(?:[,;\t]"(?:[^"]|"")*")+')
_OPEN_CELL = re.compile(r'(?:^|[\t,;])"(?:[^"]|"")*$')
_CELL_END = re.compile(r'(?:[^"]|"")*"(?:[\t,;]|$)')

_SEPARATORS = ("\t", r"\|", ";", ",")
_MOST_COLUMNS = 30  # that are searched for Attributes
_TALLY = re.compile(r"[\d.#+–—xX✓✔-]{0,5}")
_NAME_COLUMN = re.compile(r"(?:npc|character)s?(?: name)?|names?|who")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_SLOT_COLUMN = re.compile(
    rf"(?:pick|choice|slot|rank)?[ _#]*(?:([1-5])(?:st|nd|rd|th)?|({'|'.join(_ORDINALS)}))"
    r"(?: pick| choice)?"
)
_LIST_COLUMN = re.compile(r"picks?|list|choices|top (?:five|5)|scale|holdings?")


@dataclass(frozen=True)
class Line:
    number: int
    raw: str  # for a header's columns to be counted in
    text: str  # without a bullet or a speaker
    bulleted: bool

    @property
    def is_blank(self) -> bool:
        """Empty rows, ruled lines and Markdown's fences too."""
        return bool(_RULE.fullmatch(self.text.replace('"', "")))

    @property
    def is_aside(self) -> bool:
        """A footnote, or the line with which a chat window opens a message."""
        shaped = _FOOTNOTE.fullmatch(self.raw.strip()) or _BYLINE.fullmatch(self.raw.strip())
        return (
            bool(shaped) and count_picks(self.text) < 2 and ":" not in re.sub(_TIME, "", self.text)
        )

    @property
    def has_a_footnote_mark(self) -> bool:
        return bool(_FOOTNOTE_MARK.match(self.raw.strip()))

    @property
    def reads_as_a_footnote(self) -> bool:
        """Its mark is no bullet, or its first word is no name."""
        mark = _FOOTNOTE_MARK.match(self.raw.strip())
        return bool(mark and (mark[1].islower() or not self.bulleted))

    @property
    def looks_like_a_heading(self) -> bool:
        return bool(_HEADING.fullmatch(self.raw.strip()))


def read_lines(text: str) -> list[Line]:
    """Those that are not blank. A spreadsheet's cell may hold line breaks, within its quotes."""
    lines, typed, start = [], text.splitlines(), 0
    while start < len(typed):
        end = start + 1
        if typed[start].count('"') % 2 and _OPEN_CELL.search(typed[start]):
            later = (n for n in range(end, len(typed)) if typed[n].count('"') % 2)
            if (last := next(later, 0)) and _CELL_END.match(typed[last]):
                end = last + 1
        lines.append(_read_line(start + 1, " ".join(typed[start:end]).rstrip()))
        start = end
    return [line for line in lines if not line.is_blank]


def _read_line(number: int, typed: str) -> Line:
    raw = _INVISIBLE.sub("", typed)
    if _ALL_QUOTED.fullmatch(raw.strip()):
        cells = re.findall(r'"((?:[^"]|"")*)"', raw)
        raw = "\t".join(cell.replace('""', '"') for cell in cells)
    text = raw.strip().strip("|").strip()
    if speaker := _SPEAKER.match(text):
        text = text[speaker.end() :]
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if (row := _ROW_NUMBER.match(text)) and not starts_a_list(text[row.end() :]):
        text = text[row.end() :]
    return Line(number, raw, re.sub(r"^#+\s+", "", text), bool(bullet))


@dataclass(frozen=True)
class Header:
    """A table's first row, which says where the name and the picks are in the rows below."""

    separator: str
    width: int
    name: int
    picks: tuple[int, ...]
    unused: tuple[str, ...]  # the other columns' titles

    def split(self, line: Line) -> tuple[str, str] | None:
        """A row's name and list, or nothing if the line is no row of this table."""
        cells = split_cells(line.raw, self.separator)
        if len(cells) <= max(self.name, min(self.picks)):
            return None
        cells += [""] * (self.width - len(cells))
        picks = [*(cells[column] for column in self.picks), *cells[self.width :]]
        return cells[self.name], "\t".join(picks)


def read_header(line: Line) -> Header | None:
    for separator in _SEPARATORS:
        if header := _header(separator, _cells(line, separator)):
            return header
    return None


def find_tally_header(lines: list[Line]) -> Line | None:
    """The first row of a table that has a column for each Attribute, and counts under them."""
    for line, below in zip_longest(lines, lines[1:]):
        if any(_heads_a_tally(line, below, separator) for separator in _SEPARATORS):
            return line
    return None


def _heads_a_tally(line: Line, below: Line | None, separator: str) -> bool:
    titles = _cells(line, separator)[:_MOST_COLUMNS]
    picks = {column: pick for column, title in enumerate(titles) if (pick := pick_named(title))}
    if len(picks) < 2 or len(set(picks.values())) < len(picks):
        return False
    under = [cell for n, cell in enumerate(_cells(below, separator) if below else []) if n in picks]
    if any(_NAME_COLUMN.fullmatch(word(title)) for title in titles):
        return not any(map(pick_named, under))
    return any(under) and all(map(_TALLY.fullmatch, under))


def _cells(line: Line, separator: str) -> list[str]:
    return [cell.strip(f' "{EMPHASIS}') for cell in split_cells(line.raw, separator)]


def _header(separator: str, titles: list[str]) -> Header | None:
    words = dict(enumerate(map(word, titles)))
    slots = {column: slot for column, title in words.items() if (slot := _slot(title))}
    picks = sorted(slots, key=slots.__getitem__)
    picks += [column for column, title in words.items() if _LIST_COLUMN.fullmatch(title)]
    names = [column for column, title in words.items() if _NAME_COLUMN.fullmatch(title)]
    if not names and len(set(slots.values())) == len(slots) > 2 and min(slots):
        names = [min(slots) - 1]  # over the names, anything or nothing
    if not (names and picks) or count_picks(" ".join(titles)) > 1:
        return None
    used = {names[0], *picks}
    unused = tuple(title for column, title in enumerate(titles) if title and column not in used)
    return Header(separator, len(titles), names[0], tuple(picks), unused)


def _slot(title: str) -> int:
    match = _SLOT_COLUMN.fullmatch(title)
    if not match:
        return 0
    return int(match[1]) if match[1] else _ORDINALS.index(match[2]) + 1
