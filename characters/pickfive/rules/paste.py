"""Reads NPCs from pasted text, such as `Corwin: WAR WAR END END Pattern`, and says how it did."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from characters.files.lenient import tidy
from rpgtools import limits
from rpgtools.text import is_blank, listed

from .layouts import Header, Line, find_tally_header, read_header, read_lines
from .picks import LIST_LENGTH, SPELLINGS, pick_named
from .sheet import Scale, Sheet
from .typed_lists import (
    EMPHASIS,
    Unreadable,
    count_picks,
    first_pick_at,
    gaps,
    has_words,
    is_only_a_list,
    read_list,
    shortened,
    split_cells,
    starts_a_list,
    unknown_pick,
)

__all__ = ["Paste", "PastedNPC", "Reading", "Unreadable", "read_list", "read_paste", "unknown_pick"]

MOST_LINES = 100  # that each begin an NPC
MOST_ENTRIES = 2 * MOST_LINES  # with headings and notes
MOST_LINES_IN_ALL = 10 * MOST_LINES  # since a pick may have a line of its own
LINE_LENGTH = 500
MOST_NAME_PARTS = 3  # as in "Corwin, Prince of Amber, WAR, …"

_SCALE_AFTER_NAME = re.compile(rf"[(\[]\s*({'|'.join(Scale)})\s*[)\]]$", re.IGNORECASE)
_AFTER_NAME = re.compile(rf"(?:[\s,;=(–—{EMPHASIS}¹²³-]|\[\d\]){{1,20}}$")
_MARKS_AT_AN_EDGE = re.compile(  # of a word, so that "M*A*S*H" and "A ~ B" keep theirs
    rf"(?<=[^\s{EMPHASIS}])[{EMPHASIS}]++(?!\w)|(?<![\w{EMPHASIS}])[{EMPHASIS}]++(?=\S)"
)
_SLOT_OR_HOLDING = re.compile(r"(?:#(\d)|\b[Hh]olding)$")
_PAUSE = r"[,;，、；=–—→]|\s-+\s|-\s"
_CAPTION = re.compile(r"(?:picks|top (?:five|5)|scale)[*_]*:", re.IGNORECASE)
_NAME_CAPTION = re.compile(r"^name:\s+(?=[^:]+$)", re.IGNORECASE)


@dataclass(frozen=True)
class PastedNPC:
    name: str
    sheet: Sheet


@dataclass(frozen=True)
class Reading:
    """What was made of one line, or of a name with the lines under it."""

    line: int
    text: str
    npc: PastedNPC | None = None
    error: str = ""
    left_out: str = ""  # why it is no NPC, and no fault


@dataclass(frozen=True)
class Paste:
    npcs: tuple[PastedNPC, ...] = ()  # empty if any line is bad, so that nothing is half added
    errors: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = field(default=(), compare=False)


@dataclass
class _Entry:
    """A line, and any under it that go on with its list."""

    line: Line
    name: str = ""
    rest: str = ""  # of that line
    left_out: str = ""
    under: list[str] = field(default_factory=list)

    @property
    def picks(self) -> str:
        return "\t".join([self.rest, *self.under]).strip()

    @property
    def is_only_a_name(self) -> bool:
        return not (self.under or has_words(self.rest) or _is_an_npc(self.name, ""))


def read_paste(text: str) -> Paste:
    lines = read_lines(text)
    too_many = Paste(errors=(f"That is too long; paste up to {MOST_LINES} NPCs at a time.",))
    if len(lines) > MOST_LINES_IN_ALL:
        return too_many
    if tally := find_tally_header(lines):
        error = (
            "Picks need an order, and a column for each Attribute or Power gives none. "
            "Use columns #1 to #5, with one pick in each."
        )
        return _paste((Reading(tally.number, shortened(tally.text), error=error),))
    entries = _entries(lines)
    if len(entries) > MOST_ENTRIES:
        return too_many
    _leave_out_footnotes(entries)
    _leave_out_headings(entries)
    wanted = [entry for entry in entries if not entry.left_out]
    if not wanted:
        return Paste(errors=("Give one NPC a line, such as “Corwin: WAR WAR END END Pattern”.",))
    if len(wanted) > MOST_LINES:
        return too_many
    return _paste(tuple(map(_reading, entries)))


def _paste(readings: tuple[Reading, ...]) -> Paste:
    errors = tuple(f"Line {r.line}, “{r.text}”: {r.error}" for r in readings if r.error)
    return Paste(() if errors else tuple(r.npc for r in readings if r.npc), errors, readings)


def _entries(lines: list[Line]) -> list[_Entry]:
    entries: list[_Entry] = []
    header: Header | None = None
    for line in lines:
        if len(entries) > MOST_ENTRIES:
            break
        too_long = len(line.text) > LINE_LENGTH
        if not too_long and (found := read_header(line)):
            if header is None:
                _leave_out_titles(entries)
            header = found
            unused = f" Not used: {listed(header.unused)}." if header.unused else ""
            entries.append(_Entry(line, left_out=f"A header row.{unused}"))
        elif header and (row := header.split(line)):
            entries.append(_Entry(line, *row))
        elif too_long:
            entries.append(_Entry(line, rest=line.text))  # `_npc` refuses it unread
        elif line.is_aside and not _is_an_npc(*_name_and_list(line.text)):
            entries.append(_Entry(line, left_out="A note."))
        elif entries and _goes_on(entries[-1], line):
            entries[-1].under.append(_CAPTION.sub("", line.text))
        else:
            entries += _on_one_line(line)
    return entries


def _leave_out_titles(above_a_header: list[_Entry]) -> None:
    for entry in above_a_header:
        if count_picks(entry.picks) < 2 and not _is_an_npc(entry.name, entry.picks):
            entry.left_out = "A heading."


def _goes_on(entry: _Entry, line: Line) -> bool:
    """Whether the line is more of the list above it."""
    if entry.left_out or len(entry.under) > 2 * LIST_LENGTH:
        return False
    if _CAPTION.match(line.text.lstrip(EMPHASIS)):
        return True
    if _is_an_npc(*_name_and_list(line.text)) or _colon_after_name(line.text):
        return False
    if has_words(entry.rest):  # a long line that was wrapped
        return is_only_a_list(line.text)
    if is_only_a_list(line.text) or (not entry.under and starts_a_list(line.text)):
        return True
    if line.reads_as_a_footnote and _is_an_npc(entry.name, entry.picks):
        return False
    # A Holding, where each pick has a line.
    begun = count_picks(entry.under[0]) < 2 if entry.under else line.bulleted > entry.line.bulleted
    return begun and len(entry.under) < LIST_LENGTH and count_picks(line.text) < 2


def _on_one_line(line: Line) -> list[_Entry]:
    """Usually one NPC, but the author sets his own examples side by side."""
    for separator in (r"[\t|]", ";"):
        cells = list(filter(None, split_cells(line.text, separator)))
        if len(cells) > 1 and all(_is_an_npc(*_name_and_list(cell)) for cell in cells):
            return [_Entry(line, *_name_and_list(cell)) for cell in cells]
    return [_Entry(line, *_name_and_list(line.text))]


def _name_and_list(text: str) -> tuple[str, str]:
    """Of the places where the name might end, the first that gives a legal NPC."""
    if not count_picks(text) and not starts_a_list(text.partition(":")[2]):
        text = _NAME_CAPTION.sub("", text)
    splits = [(text[:end], text[start:]) for end, start in _name_ends(text)] or [(text, "")]
    legal = (split for split in splits if _is_an_npc(*split))
    return next(legal, min(splits, key=lambda split: len(split[0])))


def _name_ends(text: str) -> Iterator[tuple[int, int]]:
    """A colon or a cell's end settles it. Failing those, try the pauses, then the first pick."""
    if sure := sorted(gaps(text, r"\t")[:1] + _colon_after_name(text))[:1]:
        before = text[: sure[0][1]]
        if not (count_picks(before) or _CAPTION.search(before)):
            yield sure[0]  # a name may have a bar in it
    if sure := sure + gaps(text, r"\|")[:1]:
        yield min(sure)
        return
    opening = re.match(r'"(?:[^"]|"")*"', text)  # a spreadsheet's quotes, around a name with commas
    pauses = []
    for start, end in gaps(text, _PAUSE, opening.end() if opening else 0)[:MOST_NAME_PARTS]:
        if count_picks(text[:start]) > 1:
            break
        if starts_a_list(text[end:]):
            yield start, end
            break
        pauses.append((start, end))
    if (first_pick := first_pick_at(text)) is not None:
        yield first_pick, first_pick
    yield from pauses  # a Holding may come first


def _colon_after_name(text: str) -> list[tuple[int, int]]:
    """The first colon, if any, that is not within a list, as those in "#1: WAR, #2: END" are."""
    for index, (start, end) in enumerate(gaps(text, "[:：]")):
        before, after = text[:start], text[end:]
        caption = _SLOT_OR_HOLDING.search(before)
        if not caption:
            return [(start, end)]
        numbers = re.findall(r"#(\d)", after)
        if index or (caption[1] and numbers and caption[1] not in numbers):
            continue
        name = before[: caption.start()]
        is_a_name = has_words(name) and count_picks(name) < 2 and not gaps(name, _PAUSE)
        if is_a_name or _is_an_npc(before, after):  # as in "Guard #2: mortal"
            return [(start, end)]
    return []


def _is_an_npc(name: str, picks: str) -> bool:
    try:
        _npc(name, picks)
    except Unreadable:
        return False
    return True


def _npc(name: str, picks: str) -> PastedNPC:
    if len(name) + len(picks) > LINE_LENGTH:
        raise Unreadable(f"A line takes up to {LINE_LENGTH} characters; give one NPC a line.")
    name = _bare(name)
    if scale := _SCALE_AFTER_NAME.search(name):
        name, picks = _bare(name[: scale.start()]), f"{picks}\t{scale[1]}"
    if is_blank(name):
        raise Unreadable("Start the line with the NPC's name and a colon.")
    if len(name) > limits.NAME:
        raise Unreadable(f"A name takes up to {limits.NAME} characters; shorten it.")
    sheet = read_list(picks)
    if not (sheet.picks or is_only_a_list(picks)):
        raise Unreadable("After the name and a colon, give five picks, or just a scale.")
    unknown = [pick for pick in sheet.picks if pick not in SPELLINGS.values()]
    if unknown and pick_named(name) and not re.search('["“„«]', picks):
        raise Unreadable(
            f"Is “{name}” the name, or “{unknown[-1]}”? Put the name first, or add a header row."
        )
    return PastedNPC(name, sheet)


def _bare(name: str) -> str:
    name = _AFTER_NAME.sub("", tidy(name)).lstrip(f" {EMPHASIS}")
    name = _MARKS_AT_AN_EDGE.sub("", name)
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', name)
    return quoted[1].replace('""', '"').strip() if quoted else name


def _leave_out_footnotes(entries: list[_Entry]) -> None:
    """Where stars are the list's bullets, "* Eric" is an NPC whose picks were forgotten."""
    marked = [entry for entry in entries if entry.line.has_a_footnote_mark and not entry.left_out]
    notes = [
        entry
        for entry in marked
        if not (entry.under or ":" in entry.line.text or _is_an_npc(entry.name, entry.picks))
        and count_picks(entry.line.text) < 2
    ]
    stars_are_bullets = len(notes) < len(marked)
    for entry in notes:
        if entry.line.reads_as_a_footnote or not stars_are_bullets:
            entry.left_out = "A note."


def _leave_out_headings(entries: list[_Entry]) -> None:
    """Words with no list are a heading above the first NPC, or if marked as one above any."""
    lists = [
        index
        for index, entry in enumerate(entries)
        if not entry.left_out and not entry.is_only_a_name
    ]
    for index, entry in enumerate(entries[: max(lists, default=0)]):
        if index not in lists and (index < lists[0] or entry.line.looks_like_a_heading):
            entry.left_out = entry.left_out or "A heading."


def _reading(entry: _Entry) -> Reading:
    number, text = entry.line.number, shortened(entry.line.text)
    if entry.left_out:
        return Reading(number, text, left_out=entry.left_out)
    try:
        return Reading(number, text, _npc(entry.name, entry.picks))
    except Unreadable as error:
        return Reading(number, text, error=str(error))
