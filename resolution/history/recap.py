"""A game session told as a story: what happened, without the dice and the sums."""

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
from resolution.notebook.handouts import HANDOUT
from resolution.posts.kinds import POST, Voice
from resolution.posts.reading import Post, post_of
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.scenes import SCENE
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.prose.rewriting import as_markdown, escaped, quoted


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

    @property
    def post(self) -> Post | None:
        """Told in place of the lines, which a message of release 0.1.0 still uses."""
        if self.entry.kind is HANDOUT:
            title, text = f"Handout: {self.entry.title}", self.entry.parts[-1]["typed"]
            return Post(title, Voice.NARRATOR, text, markdown=True)
        post = post_of(self.entry) if self.entry.kind is POST else None
        return post if post and post.markdown else None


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
        scene = stretch.scene
        if beats or (scene and not scene.is_side):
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
    wanted = entry.kind.in_recap
    if entry.kind is POST:
        post = post_of(entry)
        wanted = not post.retracted and (talk or not post.is_talk)
    overruled = entry.kind is RULING and entry.parts[0]["set_aside"]
    return wanted and not (entry.voided or overruled) and entry.kind is not SCENE


def _line(part: Mapping[str, Any]) -> Line | None:
    if not (part["title"] or part["verdict"] or part["text"]):
        return None
    return Line(*(part[name] for name in ("title", "who", "verdict", "tone", "text", "privacy")))


def markdown(title: str, byline: str, story: Iterator[Chapter]) -> Iterator[str]:
    yield f"# {escaped(title)}\n\n{escaped(byline)}\n"
    under_way = None
    for chapter in story:
        scene = (chapter.scene_id, chapter.scene)
        blocks = [f"## {escaped(chapter.scene)}"] if chapter.scene and scene != under_way else []
        under_way = scene
        for beat in chapter.beats:
            margin = "> " if beat.entry.kind.look == "speech" else ""
            blocks.append(_post(beat.entry, beat.post) if beat.post else _paragraph(beat, margin))
            blocks += ["- " + _paragraph(sequel, "  ").lstrip() for sequel in beat.sequels]
        yield "".join(f"\n{block}\n" for block in blocks)


def _post(entry: VisibleEntry, post: Post) -> str:
    """The name stands outside the quotation, where nothing that is typed can reach."""
    notes = filter(None, [entry.secrecy, "table talk" * post.is_talk, post.change])
    head = " ".join([f"**{escaped(post.who)}**", *(f"*({escaped(note)})*" for note in notes)])
    return f"{head}\n\n{quoted(as_markdown(post.prose))}"


def _paragraph(beat: Beat, margin: str) -> str:
    words = [f"*({escaped(beat.entry.secrecy)})*"] if beat.entry.secrecy else []
    for line in beat.lines:
        said = [
            f"*({line.privacy})*" if line.privacy else "",
            f"**{escaped(line.title)}** —" if line.title else "",
            f"{escaped(line.who)}{'.' if line.title else ':'}" if line.who else "",
            f"*{escaped(line.verdict)}.*" if line.verdict else "",
            f"\n{escaped(line.text)}\n" if line.set_apart else escaped(line.text),
        ]
        words += filter(None, said)
    lines = (each.strip() for each in " ".join(words).removesuffix(" —").split("\n"))
    return "  \n".join(margin + each for each in lines if each)
