"""The kinds of entry that the box at the table makes."""

from enum import StrEnum

from rpgtools.campaigns.entry_kinds import EntryKind, register


class Voice(StrEnum):
    CHARACTER = "character"
    NPC = "npc"
    NARRATOR = "narrator"
    TALK = "talk"  # a person as themselves


def _change(key: str, label: str) -> EntryKind:
    template = "resolution/posts/change.html"
    return register(
        EntryKind(key, label, amends=True, silent=True, in_recap=False, own_template=template)
    )


POST = register(
    EntryKind(
        "message",
        "Message",
        look="speech",
        voidable=True,
        own_template="resolution/posts/post.html",
    )
)
EDIT = _change("message.edit", "Edit")
RETRACTION = _change("message.retraction", "Retraction")
ROLL = register(
    EntryKind(
        "roll", "Free roll", look="card", voidable=True, own_template="resolution/posts/roll.html"
    )
)
