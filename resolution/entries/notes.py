"""What a follower adds to the entry that it sits on, without repeating that entry."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from resolution.contests.rulings import REVEAL, RULING, VOID
from resolution.contests.standing import BY_RULING, OVERRULED
from resolution.entries.tones import BAD
from rpgtools.campaigns.entry_kinds import EntryKind
from rpgtools.campaigns.visible_entries import VisibleEntry

# These quote their entry, as they must in a search or a spreadsheet. The rest is what is new.
VOIDING = re.compile(r"The GM voids “.*?”(?:\.$|: )", re.DOTALL)
REVEALING = re.compile(r"The GM reveals “.*?”\.(?:$| (?=Unseen))", re.DOTALL)


@dataclass(frozen=True)
class Note:
    label: str = ""  # a badge
    tone: str = ""
    who: str = ""
    dice: Mapping[str, Any] | None = None
    verdict: str = ""
    text: str = ""  # what somebody wrote
    remark: str = ""  # in the app's words
    working: list[str] = field(default_factory=list)  # for the host's fold

    def __str__(self) -> str:
        said = [self.who and f"{self.who}:", self.verdict, self.text, self.remark]
        return ": ".join(filter(None, [self.label, " ".join(filter(None, said))]))


Writer = Callable[[VisibleEntry, VisibleEntry], Note]  # given the follower and its host
_writers: dict[str, Writer] = {}


def writes(kind: EntryKind) -> Callable[[Writer], Writer]:
    """Say how a kind reads on its host. Without this, it is its label and its text."""
    return lambda writer: _writers.setdefault(kind.key, writer)


def note(follower: VisibleEntry, host: VisibleEntry) -> Note:
    return _writers.get(follower.kind.key, _plain)(follower, host)


def on(host: VisibleEntry) -> list[tuple[VisibleEntry, Note]]:
    """In the order that they happened, but each void straight after what it voids."""
    shown = [each for each in host.followers if each.kind.announced]
    shown.sort(key=lambda each: each.pk if each.target_id == host.pk else each.target_id or 0)
    return [(each, note(each, host)) for each in shown]


def pointer(follower: VisibleEntry) -> str:
    """The follower in a line that can be read far from its host."""
    assert follower.host
    if follower.kind.look == "aside":
        return text_of(follower)
    return f"{follower.host.title or follower.host.kind.label} — {note(follower, follower.host)}"


def text_of(entry: VisibleEntry) -> str:
    return "\n".join(part["text"] for part in entry.parts if part["text"])


def working_of(entry: VisibleEntry) -> list[str]:
    return [part["footnote"] for part in entry.parts if part["working"]]


def _plain(follower: VisibleEntry, host: VisibleEntry) -> Note:
    return Note(follower.kind.label, text=text_of(follower), working=working_of(follower))


@writes(RULING)
def _ruling(ruling: VisibleEntry, roll: VisibleEntry) -> Note:
    head = ruling.parts[0]
    overruled = OVERRULED in head["badges"]
    # The roll gives the result that stands.
    in_force = not (ruling.voided or overruled) and any(part["set_aside"] for part in roll.parts)
    return Note(
        OVERRULED if overruled else BY_RULING,
        verdict="" if in_force else head["verdict"] or head["set_aside"],
        text=head["text"],
        working=working_of(ruling),
    )


@writes(VOID)
def _void(void: VisibleEntry, host: VisibleEntry) -> Note:
    return Note("Void", BAD, remark=VOIDING.sub("", text_of(void), count=1))


@writes(REVEAL)
def _reveal(reveal: VisibleEntry, host: VisibleEntry) -> Note:
    return Note("Revealed", remark=REVEALING.sub("", text_of(reveal), count=1))
