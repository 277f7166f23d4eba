"""A post as one seat may read it now.

Its entry has a head, with the speaker and voice, and then its text. Once it is changed, that text
is for its author and the GMs alone, and the head is marked with the latest: see `changes`.
"""

from dataclasses import dataclass

from resolution.posts.kinds import Voice
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.prose.links import unlinked
from rpgtools.prose.rewriting import escaped

EDITED, RETRACTED = "edited", "retracted"
LONG_TEXT, LONG_LINES = 1_200, 16  # beyond either, a post is folded


@dataclass(frozen=True)
class Post:
    who: str
    voice: str
    typed: str  # the latest text; empty once it is retracted
    markdown: bool = False  # a message of release 0.1.0 is plain text
    emote: bool = False  # it goes on from the speaker's name
    change: str = ""
    first_text: str = ""  # once it is changed, for its author and the GMs

    @property
    def text(self) -> str:
        """With each [[link]] as its words alone."""
        return unlinked(self.typed) if self.markdown else self.typed

    @property
    def edited(self) -> bool:
        return self.change == EDITED

    @property
    def retracted(self) -> bool:
        return self.change == RETRACTED

    @property
    def is_talk(self) -> bool:
        return self.voice == Voice.TALK

    @property
    def has_face(self) -> bool:
        return self.voice in (Voice.CHARACTER, Voice.NPC)

    @property
    def is_long(self) -> bool:
        return is_long(self.text)

    @property
    def prose(self) -> str:
        """The Markdown to draw."""
        return f"{escaped(self.who)} {self.typed}" if self.emote and self.typed else self.typed


def is_long(text: str) -> bool:
    return len(text) > LONG_TEXT or text.count("\n") > LONG_LINES


def post_of(entry: VisibleEntry) -> Post:
    head, *rest = entry.parts
    if not head["voice"]:
        return Post(head["who"], Voice.TALK, head["text"])
    first, change = rest[0]["typed"] if rest else "", head.get("change", "")
    return Post(
        who=head["who"],
        voice=head["voice"],
        typed=head["typed"] if change else first,
        markdown=True,
        emote=bool(head["emote"]),
        change=change,
        first_text=first if change else "",
    )
