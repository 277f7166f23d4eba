"""One Markdown file as a page's title, tags and texts, and back. It uses no database."""

import json
import posixpath
import re
from collections.abc import Container
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import PurePosixPath
from urllib.parse import unquote

from resolution.notebook.files import dialects, front_matter
from resolution.notebook.files.front_matter import Property
from resolution.notebook.visibility import tags_in
from rpgtools import limits
from rpgtools.prose import links
from rpgtools.refusal import Refusal
from rpgtools.text import UNSTORABLE, fold, is_blank, normalized
from rpgtools.web.jsonfile import OTHER_KINDS

SUFFIXES = (".md", ".markdown", ".mdown", ".txt")
FOLDERS = 3  # of a path, by which a link may name a note
GENERATOR = "rpgtools"  # in our own files, which are read exactly as they are
# What the apps keep for themselves. Any other property stays in the text.
BOOKKEEPING = {
    *("id", "uid", "created", "updated", "modified", "date created", "date modified", "collapsed"),
    *("latitude", "longitude", "altitude", "cssclass", "cssclasses"),
}
NOTION_ID = re.compile(r" [0-9a-f]{32}$")
NOTION_TAGS = re.compile(r"(?:[^\n:]{1,60}: .*\n){0,30}?Tags: (.*)")
LOGSEQ_PROPERTY = re.compile(r"(?:- )?([\w-]{1,60}):: (.*)(?:\n|\Z)")
LOGSEQ_MARK = re.compile(
    r"\n[ \t]*(?:id:: [0-9a-f-]{36}|collapsed:: (?:true|false))[ \t]*$", re.MULTILINE
)
HEADING = re.compile(r"# (.+)(?:\n|\Z)")
TAG = re.compile(r"#\[\[([^\]\n]{1,60})\]\]|#([^\s#][^#\n]{0,60}[^\s#])#(?!\S)|#([^\s#]+)")
FILE_LINK = re.compile(
    rf"{links.CODE}|(?<![!\[])\[(?P<words>[^\[\]\n]{{1,200}})\]"
    r"\(<?(?P<path>(?:[^\n:()<>#]|\([^\n()]{0,60}\)){1,600}\.md)(?:#[^\s()<>]{0,200})?>?\)",
    re.MULTILINE,
)


@dataclass
class Note:
    title: str
    tags: str = ""
    text: str = ""
    gm_text: str = ""
    other_names: list[str] = field(default_factory=list)  # by which other notes may link to it
    remarks: list[str] = field(default_factory=list)
    is_ours: bool = False  # it comes from a downloaded notebook


def write(note: Note) -> str:
    properties: dict[str, object] = {"title": note.title}
    if tags := tags_in(note.tags):
        properties["tags"] = tags
    sections = [note.text]
    if note.gm_text:
        # A heading that no writer of the page has typed, so that it can't be mistaken.
        taken = {line.strip() for line in note.text.splitlines()}
        headings = ("# GM only" + f" ({number})" * (number > 1) for number in count(1))
        heading = properties["gm_only"] = next(each for each in headings if each not in taken)
        sections += [heading, note.gm_text]
    head = front_matter.written(properties | {"generator": GENERATOR})
    return "\n".join([head, *(f"{section}\n" for section in sections if section)])


def read(path: str, data: bytes, *, for_gm: bool = True, twins: Container[str] = ()) -> Note:
    """A refusal's text is the cause, and does not name the file.

    `twins` are the folded names that several files have, which only their folders tell apart.
    """
    whole = _decoded(data)
    note = Note("")
    source, text = front_matter.split(whole)
    try:
        properties = front_matter.read(source)
    except front_matter.Unreadable as cause:
        if "gm_only" in source:
            raise Refusal(f"It has a GM-only section, and its front matter {cause}.") from None
        note.remarks.append(f"Its front matter {cause}, so that is kept as text.")
        properties, text = [], whole
    if not (ours := any(p.key == "generator" and p.values == [GENERATOR] for p in properties)):
        more, text = _logseq_properties(text)
        properties += more
    tags, kept, heading = [], [], ""
    for key, values, is_list, typed in properties:
        if key == "title" and values and not is_list and not note.title:
            note.title = one_line(values[0])
        elif key in ("tags", "tag") and (values or typed.endswith("[]")):
            tags += values if is_list else _tags(values[0])
        elif key == "gm_only" and values and not is_list:
            heading = values[0]
        elif key not in BOOKKEEPING and not (ours and key == "generator"):
            if key in ("aliases", "alias"):
                note.other_names += values if is_list else "".join(values).split(",")
            if values != [""] and not typed.endswith("[]"):
                kept.append(typed)
    if heading:
        text, note.gm_text = _sections(text, heading)
    name = name_of(path)
    if not ours:
        note.other_names[:0] = [name, *(_with_folders(path) if fold(name) in twins else ())]
        text = FILE_LINK.sub(partial(_wiki_link, path, twins), LOGSEQ_MARK.sub("", text))
        text = dialects.with_boxes_quoted(_shown(note, text) if for_gm else text)
        if not note.title:
            note.title, text = _headed(name, tidy(text))
        tags += _tags_in_text(text, from_notion=bool(NOTION_ID.search(PurePosixPath(path).stem)))
    note.title = note.title or name or "Untitled"
    note.tags = ", ".join(tags_in(",".join(map(one_line, tags))))
    note.text = tidy("\n\n".join([tidy(text), "\n".join(kept)]))
    if note.gm_text and not for_gm:
        note.text, note.gm_text = tidy(f"{note.text}\n\n{note.gm_text}"), ""
        note.remarks.append("Only a GM has GM-only sections, so that is part of its text.")
    note.is_ours = ours
    note.other_names = [one_line(each) for each in note.other_names]
    return note


def tidy(text: str) -> str:
    return "\n".join(text.splitlines()).lstrip("\n").rstrip()


def name_of(path: str) -> str:
    """The title that an app made this file's name from."""
    file = PurePosixPath(path)
    if file.parent.suffix == ".textbundle":  # Bear's, where each note is a folder
        name = file.parent.stem
    else:
        name = file.stem if file.suffix.lower() in SUFFIXES else file.name
    # The escapes and the three underscores are Logseq's.
    return one_line(unquote(NOTION_ID.sub("", name).replace("___", "/")))


def _decoded(data: bytes) -> str:
    for start, kind in OTHER_KINDS.items():
        if start != b"<" and data.startswith(start):
            raise Refusal(f"It is {kind}, not Markdown text.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise Refusal("It is not a text file, or it is cut short.") from None
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not UTF-8 or UTF-16. Save it again as UTF-8.") from None
    if "\0" in text:
        raise Refusal("It is not a text file.")
    if is_blank(text):
        raise Refusal("It is empty.")
    return tidy(normalized(text.lstrip("\ufeff")))


def one_line(text: str) -> str:
    line = " ".join(normalized(UNSTORABLE.sub("", text)).split())
    return "" if is_blank(line) else line


def _sections(text: str, heading: str) -> tuple[str, str]:
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if line.strip() == heading:
            return "\n".join(lines[:number]), tidy("\n".join(lines[number + 1 :]))
    raise Refusal(
        f"Its GM-only section should begin with the line “{one_line(heading):.60}”. "
        "Put that back, or take gm_only out of the front matter."
    )


def _shown(note: Note, text: str) -> str:
    """What the GM's app hid must not be handed to the table unawares."""
    text, hidden = dialects.without_comments(text)
    if hidden:
        note.gm_text = tidy("\n\n".join([note.gm_text, *hidden]))
        note.remarks.append("Its hidden comments are in its GM-only section.")
    return text


def _with_folders(path: str) -> list[str]:
    """As [[North/Inn]] and [[Places/North/Inn]] name it."""
    parts = posixpath.splitext(path)[0].split("/")
    return ["/".join(parts[-depth:]) for depth in range(2, min(len(parts), FOLDERS + 1) + 1)]


def _logseq_properties(text: str) -> tuple[list[Property], str]:
    properties, at = [], 0
    while found := LOGSEQ_PROPERTY.match(text, at):
        value = found[2].strip()
        if found[1].lower() != "title":
            value = value.replace("[[", "").replace("]]", "") + ","  # only commas part its tags
        properties.append(Property(found[1].lower(), [value], False, found[0].strip()))
        at = found.end()
    return properties, text[at:]


def _headed(name: str, text: str) -> tuple[str, str]:
    """Notion and Bear repeat the title as a heading, with what a file's name can't hold."""
    if (found := HEADING.match(text)) and len(found[1]) <= limits.LINE:
        said, named = (re.sub(r"[\W_]", "", fold(each)) for each in (found[1], name))
        was_cut = len(name) >= 45 and said.startswith(named)
        if said == named or was_cut:
            return one_line(found[1]), tidy(text[found.end() :])
    return name, text


def _tags(line: str) -> list[str]:
    """Between commas if it has any, and otherwise between spaces."""
    return line.split(",") if "," in line else line.split()


def _tags_in_text(text: str, *, from_notion: bool) -> list[str]:
    """Notion's property, and a first or last line with nothing on it but #tags."""
    found = NOTION_TAGS.match(text) if from_notion else None
    tags = found[1].split(",") if found else []
    lines = tidy(text).split("\n")
    for line in (lines[0], lines[-1]):
        if len(line) <= limits.PAGE_TAGS and not TAG.sub("", line).strip():
            tags += ["".join(forms) for forms in TAG.findall(line)]
    return tags


def _wiki_link(path: str, twins: Container[str], found: re.Match[str]) -> str:
    """Notion and Joplin link to a note by its file."""
    name = found["path"] and links.writable(name_of(unquote(found["path"])))
    if name and fold(name) in twins:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(found["path"])))
        name = links.writable([*_with_folders(target), name][0])
    if not name or len(name) > limits.LINE:
        return found[0]
    return f"[[{name}]]" if found["words"] == name else f"[[{name}|{found['words']}]]"
