"""A game session told as a story: what happened, without the dice and the sums."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Any

from resolution import systems
from resolution.contests.rulings import RULING
from resolution.entries.tones import tone_of
from resolution.history.names import scene_by_scene, stretches
from resolution.history.searching import Search
from resolution.messages import MESSAGE
from rpgtools.campaigns import visible_entries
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
    tone: str = field(compare=False)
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
    scene_id: int | None = None  # two scenes may have one name


def chapters(session: Search, entries: list[VisibleEntry], *, talk: bool) -> list[Chapter]:
    """From a run of the game session's entries, in the order that they happened.

    What came of an entry stands under it, however much later it was logged.
    """
    causes = session.entries(pk__in={entry.target_id for entry in entries if entry.target_id})
    of_this_session = set(session.bounded(causes).values_list("pk", flat=True))
    own = [entry for entry in entries if entry.target_id not in of_this_session]
    later = session.entries(target__in=[entry.pk for entry in own]).rows
    retold = systems.get(session.seat.campaign.system).retold
    sequels: dict[int | None, list[VisibleEntry]] = defaultdict(list)
    for entry in retold(visible_entries.load(session.seat, later)[::-1]):
        if _belongs(entry, talk=talk):
            sequels[entry.target_id].append(entry)

    found = []
    for stretch in stretches(session.seat, scene_by_scene(retold(own))):
        told = (entry for entry in stretch.entries if _belongs(entry, talk=talk))
        beats = [_beat(entry, sequels[entry.pk]) for entry in told if _lines(entry)]
        if beats or stretch.scene:
            scene = stretch.scene
            found.append(Chapter(str(scene or ""), beats, scene.pk if scene else None))
    return found


def _beat(entry: VisibleEntry, sequels: list[VisibleEntry]) -> Beat:
    beat = Beat(entry, _lines(entry))
    for sequel in sequels:
        if lines := _lines(sequel):
            if sequel.kind is RULING:  # the roll that it stands under gives the result already
                lines[0] = replace(lines[0], title="By the GM’s ruling", who="", verdict="")
            beat.sequels.append(Beat(sequel, _news(lines, beat.lines)))
    return beat


def _lines(entry: VisibleEntry) -> list[Line]:
    return [line for part in entry.parts if (line := _line(part | {"tone": tone_of(entry, part)}))]


def _news(lines: list[Line], before: list[Line]) -> list[Line]:
    """A follow-up's lines, less those at its start that repeat the entry which it follows."""

    def repeats(line: Line) -> bool:
        if line.title:
            return before[0].title.startswith(line.title) and not (line.verdict or line.text)
        return line in before

    return list(dropwhile(repeats, lines)) or lines


def _belongs(entry: VisibleEntry, *, talk: bool) -> bool:
    wanted = entry.kind.in_recap and (talk or entry.kind is not MESSAGE)
    overruled = entry.kind is RULING and entry.parts[0]["set_aside"]
    return wanted and not (entry.voided or overruled) and entry.kind is not SCENE


def _line(part: Mapping[str, Any]) -> Line | None:
    if not (part["title"] or part["verdict"] or part["text"]):
        return None
    return Line(*(part[name] for name in ("title", "who", "verdict", "tone", "text", "privacy")))


def markdown(title: str, byline: str, story: Iterator[Chapter]) -> Iterator[str]:
    yield f"# {_plain(title)}\n\n{_plain(byline)}\n"
    under_way = None
    for chapter in story:
        scene = (chapter.scene_id, chapter.scene)
        blocks = [f"## {_plain(chapter.scene)}"] if chapter.scene and scene != under_way else []
        under_way = scene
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
