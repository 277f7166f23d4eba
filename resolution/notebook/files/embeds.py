"""A page's pictures as a Markdown file refers to them, and back. It uses no database."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from resolution.notebook import places
from resolution.notebook.files.notes import Note, one_line, tidy
from rpgtools import limits
from rpgtools.prose.links import CODE

# The decoder takes the first seven, and says so of the rest.
SUFFIXES = (
    *(".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".heif"),
    *(".avif", ".bmp", ".svg", ".tif", ".tiff"),
)
BELOW = "Below the text"  # the title of a picture that has no place in it
REFERENCE = re.compile(
    rf"{CODE}|!\[\[(?P<wiki>[^\[\]|#\n]{{1,400}}?)(?:#[^\[\]|\n]{{0,60}})?"
    r"(?:\\?\|(?P<options>[^\[\]\n]{0,400}))?\]\]"
    r"|!\[(?P<alt>(?:\\.|[^\[\]\\\n]){0,2000})\]"
    r'\((?:<(?P<angled>[^<>\n]{1,2000})>|(?P<path>(?:[^\n()"]|\([^\n()]{0,200}\)){1,2000}?))'
    r'(?: "(?P<title>[^"\n]{0,200})")?\)(?:\{:[^{}\n]{0,60}\})?'  # the last is Logseq's size
    r'|<img\s[^<>\n]{0,500}?src="(?P<src>[^"<>\n]{1,2000})"[^<>\n]{0,500}>',  # Joplin's, if resized
    re.MULTILINE,
)
REMOTE = re.compile(r"https?:|//", re.IGNORECASE)
# What apps put where a caption goes: a file's name, a size, or a side to stand on.
NO_CAPTION = re.compile(
    rf".*(?:{'|'.join(map(re.escape, SUFFIXES))})|\d+(?:x\d+)?|untitled|image|center|left|right",
    re.IGNORECASE,
)
MARKUP = re.compile(r"[\\\[\]`|]")
NAMED = 5  # missing pictures, in one remark


@dataclass(frozen=True)
class Embed:
    path: str  # of its file
    caption: str
    number: int
    gm_only: bool

    @property
    def name(self) -> str:
        return places.name_of(self.number, gm_only=self.gm_only)


def refer(note: Note, embeds: list[Embed]) -> None:
    """Put each picture's file at its places, or else below its section."""
    for column, gm_only in (("text", False), ("gm_text", True)):
        within = [each for each in embeds if gm_only or not each.gm_only]
        setattr(note, column, _referring(getattr(note, column), within, gm_only=gm_only))


def _referring(text: str, embeds: Iterable[Embed], *, gm_only: bool) -> str:
    by_name, placed = {each.name.lower(): each for each in embeds}, set()

    def written(name: str) -> str | None:
        placed.add(name)
        return _reference(by_name[name]) if name in by_name else None

    text = places.rewritten(text, written)
    rest = (e for name, e in by_name.items() if name not in placed and e.gm_only == gm_only)
    return "\n\n".join(filter(None, [text, *(_reference(e, f' "{BELOW}"') for e in rest)]))


def _reference(embed: Embed, title: str = "") -> str:
    caption, path = MARKUP.sub(r"\\\g<0>", embed.caption), quote(embed.path, safe="/,&;=+$@")
    return f"![{caption}]({path}{title})"


class Placing:
    """Turns one note's references into places. `find` gives a reference's file, or ""."""

    def __init__(self, note: Note, find: Callable[[str], str], *, for_gm: bool) -> None:
        self.note, self.find, self.for_gm = note, find, for_gm
        self.embeds: dict[str, Embed] = {}
        self.missing: dict[str, None] = {}
        self.too_many = False

    def run(self) -> list[Embed]:
        note = self.note
        note.text = tidy(REFERENCE.sub(lambda found: self._place(found, False), note.text))
        note.gm_text = tidy(REFERENCE.sub(lambda found: self._place(found, True), note.gm_text))
        if self.missing:
            names = ", ".join([*self.missing][:NAMED]) + " and more" * (len(self.missing) > NAMED)
            note.remarks.append(f"These pictures of it were not among the files: {names}.")
        if self.too_many:
            note.remarks.append(
                f"It has only its first {limits.PAGE_PICTURES} pictures, the limit."
            )
        return list(self.embeds.values())

    def _place(self, found: re.Match[str], gm_only: bool) -> str:
        address = found["angled"] or found["path"] or found["src"] or ""
        wanted = (found["wiki"] or unquote(address)).strip()
        if REMOTE.match(wanted) or not wanted.lower().endswith(SUFFIXES):
            return found[0]
        if not (path := self.find(wanted)):
            self.missing[f"{PurePosixPath(wanted).name:.60}"] = None
            return found[0]
        ours = places.NAME.fullmatch(PurePosixPath(path).stem) if self.note.is_ours else None
        if ours and ours["gm"] and self.for_gm and not gm_only:
            return found[0]  # any writer of the page could have typed this
        if path not in self.embeds:
            taken = {each.number for each in self.embeds.values() if each.gm_only == gm_only}
            if len(taken) >= limits.PAGE_PICTURES:
                self.too_many = True
                return found[0]
            kept = ours and int(ours["number"]) not in taken and int(ours["number"])
            number = kept or places.free_number(taken)
            self.embeds[path] = Embed(path, self._caption(found), number, gm_only)
        return "" if found["title"] == BELOW else f"![[{self.embeds[path].name}]]"

    def _caption(self, found: re.Match[str]) -> str:
        typed = re.sub(r"\\([^\w\s])", r"\1", found["alt"] or found["options"] or "")
        if not self.note.is_ours:
            parts = (part.strip() for part in typed.split("|"))
            typed = " ".join(part for part in parts if not NO_CAPTION.fullmatch(part))
        return one_line(typed)[: limits.LINE]
