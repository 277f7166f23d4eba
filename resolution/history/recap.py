"""A game session told as a story: what happened, without the dice and the sums."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import Any

from resolution.history.names import stretches
from resolution.messages import MESSAGE
from rpgtools.campaigns.scenes import SCENE
from rpgtools.campaigns.visible_entries import VisibleEntry

# Markup anywhere in a line, what would start a list or underline a heading, and bare addresses.
MARKUP = re.compile(
    r"[\\`*_{}\[\]<>#|~&$@^]|^[-+=:]|(?<=\d)[.)](?=\s|$)|:(?=//)|(?<=www)\.", re.IGNORECASE
)


@dataclass(frozen=True)
class Line:
    title: str
    who: str
    verdict: str
    tone: str
    text: str
    privacy: str

    @property
    def set_apart(self) -> bool:
        """Whether the text needs a block of its own, as a ranking of several lines does."""
        return "\n" in self.text


@dataclass(frozen=True)
class Beat:
    """One entry, with whatever came of it later, such as a ruling or a twist."""

    entry: VisibleEntry
    lines: list[Line]
    sequels: list["Beat"] = field(default_factory=list)


@dataclass(frozen=True)
class Chapter:
    scene: str
    beats: list[Beat]


def chapters(entries: list[VisibleEntry], *, talk: bool) -> list[Chapter]:
    """From entries in the order that they happened."""
    # For each entry's id, the beat under which its follow-ups are listed.
    beat_of: dict[int | None, Beat] = {}
    found = []
    for stretch in stretches(entries):
        beats: list[Beat] = []
        for entry in stretch.entries:
            beat = Beat(entry, [line for part in entry.parts if (line := _line(part))])
            if beat.lines and _belongs(entry, talk=talk):
                cause = beat_of.get(entry.target_id)
                if cause:
                    cause.sequels.append(Beat(entry, _news(beat.lines, cause.lines)))
                else:
                    beats.append(beat)
                beat_of[entry.pk] = cause or beat
        if beats or stretch.scene:
            found.append(Chapter(str(stretch.scene or ""), beats))
    return found


def _news(lines: list[Line], before: list[Line]) -> list[Line]:
    """A follow-up's lines, less those at its start that repeat the entry which it follows."""

    def repeats(line: Line) -> bool:
        if line.title:
            return before[0].title.startswith(line.title) and not (line.verdict or line.text)
        return line in before

    return list(dropwhile(repeats, lines)) or lines


def _belongs(entry: VisibleEntry, *, talk: bool) -> bool:
    wanted = entry.kind.in_recap and (talk or entry.kind is not MESSAGE)
    return wanted and not entry.voided and entry.kind is not SCENE


def _line(part: Mapping[str, Any]) -> Line | None:
    if not (part["title"] or part["verdict"] or part["text"]):
        return None
    return Line(*(part[name] for name in ("title", "who", "verdict", "tone", "text", "privacy")))


def markdown(title: str, byline: str, story: Iterator[Chapter]) -> Iterator[str]:
    yield f"# {_plain(title)}\n\n{_plain(byline)}\n"
    scene = ""
    for chapter in story:
        blocks = [f"## {_plain(chapter.scene)}"] if chapter.scene not in ("", scene) else []
        scene = chapter.scene
        for beat in chapter.beats:
            blocks.append(_paragraph(beat, "> " if beat.entry.kind.look == "speech" else ""))
            blocks += ["- " + _paragraph(sequel, "  ").lstrip() for sequel in beat.sequels]
        yield "".join(f"\n{block}\n" for block in blocks)


def _paragraph(beat: Beat, margin: str) -> str:
    words = [f"*({_plain(beat.entry.secrecy)})*"] if beat.entry.secrecy else []
    for line in beat.lines:
        said = [
            f"*({line.privacy})*" if line.privacy else "",
            f"**{_plain(line.title)}** —" if line.title else "",
            f"{_plain(line.who)}{'.' if line.title else ':'}" if line.who else "",
            f"*{_plain(line.verdict)}.*" if line.verdict else "",
            f"\n{_plain(line.text)}\n" if line.set_apart else _plain(line.text),
        ]
        words += filter(None, said)
    lines = (each.strip() for each in " ".join(words).removesuffix(" —").split("\n"))
    return "  \n".join(margin + each for each in lines if each)


def _plain(text: str) -> str:
    """Text that no Markdown reader takes for markup."""
    lines = filter(None, (line.strip() for line in text.splitlines()))
    return "\n".join(MARKUP.sub(r"\\\g<0>", line) for line in lines)
