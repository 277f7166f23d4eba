"""The messages that a channel should have for an entry. Any kind is worded from its parts alone.

What people say is a message's content. All else is an embed, which no typed text can make.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from django.conf import settings

from resolution.dice.fudge import face_names
from resolution.discord import markup
from resolution.discord.markup import plain
from resolution.discord.models import Copy, Webhook
from resolution.entries import tones
from resolution.notebook.handouts import HANDOUT
from resolution.posts.kinds import POST, ROLL, Voice
from resolution.posts.reading import post_of
from rpgtools.campaigns import visible_entries, visible_scenes
from rpgtools.campaigns.audiences import anyone_at
from rpgtools.campaigns.models import Scope, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.campaigns.words import ShownPart
from rpgtools.prose.links import unlinked
from rpgtools.text import shorten

LONGEST = 2_000
CONTINUED = "-# continued\n"
SUPPRESS_EMBEDS = 1 << 2  # or a link's preview could be dressed up as a roll
VOICES: dict[str, str] = {Voice.CHARACTER: "Played by {}", Voice.TALK: "Table talk"}
NEUTRAL = 0x8A7F6D
COLOURS = {tones.GOOD: 0x2F7D4F, tones.BAD: 0xB3402F}


@dataclass(frozen=True)
class Message:
    name: str
    text: str
    colour: int | None = None  # it is an embed

    @property
    def body(self) -> dict[str, Any]:
        """For a post or an edit. An edit that left out the mentions would allow them all."""
        said: dict[str, Any] = {"content": self.text, "flags": SUPPRESS_EMBEDS}
        if self.colour is not None:
            said = {"embeds": [{"description": self.text, "color": self.colour}]}
        return {**said, "allowed_mentions": {"parse": []}}

    def signed(self) -> "Message":
        """With the name in the text, if there is room for it."""
        text = f"-# {plain(self.name)}\n{self.text}"
        return replace(self, text=text) if markup.length(text) <= LONGEST else self

    @property
    def digest(self) -> str:
        return sha256(json.dumps(self.body).encode()).hexdigest()[:16]


def for_copy(webhook: Webhook, copy: Copy) -> list[Message]:
    """It notes on the copy whether that is now `whole`."""
    own = _read(webhook.seat, copy) if webhook.seat else []
    public = _read(anyone_at(webhook.campaign), copy)
    if not webhook.seat:
        entries = public
    elif own and (not public or (copy.whole and copy.sent)):
        entries, copy.whole = own, True
    else:
        entries = [rest for entry in own if (rest := _rest(entry, public[0]))]
    return [message for entry in entries for message in _messages(webhook, entry, copy.late)]


def for_test(webhook: Webhook) -> Message:
    whose = f"only {webhook.seat.name} and the GM" if webhook.seat else "the whole table"
    text = f"A test from {webhook.campaign.name}. This channel gets what {whose} can read."
    return Message(webhook.campaign.name, plain(text), NEUTRAL)


def _read(seat: Seat, copy: Copy) -> list[VisibleEntry]:
    return [replace(e, parts=_to_tell(e)) for e in visible_entries.load(seat, [copy.entry_id])]


def _to_tell(entry: VisibleEntry) -> list[ShownPart]:
    """A post is its latest text alone, even for its author. A free roll ends with its total."""
    head, *rest = entry.parts
    if entry.kind is POST:
        post = post_of(entry)
        aside = VOICES.get(post.voice, "").format(entry.author_name)
        text = unlinked(post.prose) if post.markdown else post.prose
        said = _part(who=post.who, text=text, markdown=post.markdown, aside=aside)
        return [] if post.retracted else [said]
    if entry.kind is HANDOUT:
        return [{**head, "title": f"Handout: {head['title']}"}, *rest]
    if entry.kind is ROLL:
        title = _part(face=head["who"], title=head["title"], text=head["text"])
        return [title, *rest, _part(verdict=head["verdict"])]
    return entry.parts


def _part(**words: Any) -> ShownPart:
    unsaid = dict.fromkeys(("outcome", "subject", "set_aside", "footnote"), "")
    return visible_entries.BLANK | unsaid | words


def _rest(own: VisibleEntry, public: VisibleEntry) -> VisibleEntry | None:
    """What the table can't read of it, under its title."""
    parts = [part for part in own.shown_parts if part not in public.parts]
    if not parts:
        return None
    return replace(own, parts=[_part(title=own.title, face=own.parts[0]["face"]), *parts])


def _messages(webhook: Webhook, entry: VisibleEntry, late: bool) -> Iterator[Message]:
    parts = entry.shown_parts
    if not parts:
        return
    name, colour = parts[0]["face"] or webhook.campaign.name, None
    if entry.kind.look == "speech" and not any(part["dice"] or part["verdict"] for part in parts):
        name = parts[0]["who"] or entry.author_name
        parts = [{**parts[0], "who": ""}, *parts[1:]]
    else:
        colour = _colour(entry)
    if entry.voided:
        text = f"**Void:** ~~{plain(shorten(' '.join(entry.gist.split()), 200))}~~"
    else:
        text = "\n".join(line for part in parts for line in _lines(part))
    small_print = _small_print(webhook, entry, late)
    pieces = list(markup.split(text, LONGEST - markup.length(CONTINUED + small_print)))
    for number, piece in enumerate(pieces, 1):
        first, last = number == 1, number == len(pieces)
        yield Message(name, ("" if first else CONTINUED) + piece + small_print * last, colour)


def _colour(entry: VisibleEntry) -> int:
    found = {tones.tone_of(entry, part) for part in entry.parts if part["verdict"]}
    return COLOURS.get(found.pop(), NEUTRAL) if len(found) == 1 else NEUTRAL


def _lines(part: ShownPart) -> Iterator[str]:
    if part["title"]:
        yield f"**{plain(part['title'])}**"
    if part["who"]:
        yield f"*{plain(part['who'])}*"
    if part["dice"]:
        yield _dice(part["dice"])
    result = [
        *([f"~~{plain(part['set_aside'])}~~"] if part["set_aside"] else []),
        *([f"**{plain(part['verdict'])}**"] if part["verdict"] else []),
        *map(plain, part["badges"]),
    ]
    if result:
        yield " · ".join(result)
    if part["text"]:
        yield (markup.prose if part["markdown"] else plain)(part["text"])
    if part["footnote"]:
        yield "-# " + plain(" ".join(part["footnote"].split()))


def _dice(throw: Mapping[str, Any]) -> str:
    """Hits are bold."""
    marks = throw.get("marks", "")
    faces = [
        f"**{face}**" if marks[place : place + 1] in ("h", "s") else face
        for place, face in enumerate(face_names(throw))
    ]
    return "🎲 " + ", ".join(faces) + ("" if throw.get("seed") else " (real dice, typed in)")


def _small_print(webhook: Webhook, entry: VisibleEntry, late: bool) -> str:
    """One channel has all of a reader's scenes, so each message says which it is from."""
    reader = webhook.seat or anyone_at(webhook.campaign)
    scenes = visible_scenes.known_to(reader, pk=entry.side_scene_id) if entry.side_scene_id else []
    notes = [
        entry.parts[0].get("aside", ""),
        *(f"Side scene: {scene}" for scene in scenes),
        "" if entry.scope == Scope.SCENE else entry.secrecy,
        "From earlier" if late else "",
    ]
    notes = [plain(shorten(note, 200)) for note in notes if note]
    if settings.PUBLIC_URL:  # to the table, where it can be answered
        query = "&".join([*(scene.query for scene in scenes), f"at={entry.uid}"])
        notes.append(
            f"[Open](<{settings.PUBLIC_URL}{webhook.campaign.get_absolute_url()}?{query}>)"
        )
    return "\n-# " + " · ".join(notes) if notes else ""
