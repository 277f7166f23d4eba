"""What one part of a log entry says, and who may read it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rpgtools.campaigns.models import Entry, Part, Reach, Seat
from rpgtools.chances import rounded_chance
from rpgtools.prose.links import unlinked
from rpgtools.text import fold

SHOWN = ("title", "face", "who", "dice", "verdict", "tone", "badges", "text", "working")
OF_A_POST = ("voice", "emote", "markdown")
EMPHASIS = re.compile(r"(?<!\w)[*_~`]{1,3}(?=\S)|(?<=\S)[*_~`]{1,3}(?!\w)")
SEARCHED = ("title", "who", "verdict", "badges", "text", "working")
ShownPart = dict[str, Any]  # a part as it is read: see `VisibleEntry.parts`


@dataclass(frozen=True)
class Words:
    """One part of an entry. Every page, search and export is made from these same fields."""

    title: str = ""
    face: str = ""  # the name of whoever acts, to draw beside the title
    who: str = ""  # whose dice, working or verdict follows
    dice: Mapping[str, Any] | None = None
    verdict: str = ""
    tone: str = ""  # the outcome that the verdict tells of
    badges: tuple[str, ...] = ()
    text: str = ""
    working: str = ""
    chance: float | None = None  # of success or a win, before the roll
    voice: str = ""  # these three are a post's: see resolution/posts/reading.py
    emote: bool = False
    markdown: bool = False

    subject: str = ""
    outcome: str = ""
    reach: str = Reach.ALL
    seat: Seat | None = None
    sealed: bool = False

    def part(self, entry: Entry) -> Part:
        data = {name: value for name in SHOWN + OF_A_POST if (value := getattr(self, name))}
        if self.chance is not None:
            data["chance"] = rounded_chance(self.chance)
        return Part(
            campaign_id=entry.campaign_id,
            entry=entry,
            reach=self.reach,
            seat=self.seat,
            sealed=self.sealed,
            data=data,
            subject=self.subject,
            outcome=self.outcome,
            standing=self.outcome,
            rolled=bool(self.dice),
            folded=searchable(data),
        )


def revised_words(data: Mapping[str, Any], revised: Mapping[str, Any] | None) -> Mapping[str, Any]:
    """A part's words as they stand."""
    return {**data, **revised} if revised else data


def searchable(data: Mapping[str, Any]) -> str:
    """The text that a part with this `data` is found by."""
    words = {**data, "badges": " ".join(data.get("badges", ()))}
    if data.get("markdown"):
        words["text"] = EMPHASIS.sub("", unlinked(data.get("text", "")))
    return fold(" ".join(words.get(name, "") for name in SEARCHED))
