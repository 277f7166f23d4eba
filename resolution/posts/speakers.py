"""Who a post or a free roll can be from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from characters.models import Character
from resolution.posts.kinds import Voice
from rpgtools.campaigns.audiences import Audience
from rpgtools.campaigns.models import Reach, Seat
from rpgtools.campaigns.words import Words
from rpgtools.text import by_name, isolated


@dataclass(frozen=True)
class Speaker:
    key: str
    name: str
    voice: Voice
    character: Character | None = None

    @classmethod
    def oneself(cls, seat: Seat) -> Self:
        return cls("me", isolated(seat.name), Voice.TALK)

    @classmethod
    def of(cls, character: Character) -> Self:
        voice = Voice.NPC if character.is_npc else Voice.CHARACTER
        return cls(character.uid, str(character), voice, character)

    @property
    def in_scene(self) -> bool:
        return bool(self.character and self.character.in_scene)

    def embodied(self, seat: Seat) -> "Speaker":
        """The narrator can neither act nor roll, so the GM does."""
        return Speaker.oneself(seat) if self.voice == Voice.NARRATOR else self

    def known_to(self, audience: Audience) -> tuple[str, str]:
        """The name and the id by which all the players among them know this speaker."""
        if self.character is None:
            return self.name, ""
        known = self.character.known_as(audience)
        return known.name, known.uid

    def heads(self, words: Words, audience: Audience) -> list[Words]:
        """These words under the speaker's name: a pair, if players know them by another."""
        true = replace(words, who=self.name, subject=self.character.uid if self.character else "")
        name, uid = self.known_to(audience)
        told = replace(words, who=name, subject=uid)
        if told == true:
            return [true]
        true = replace(true, working=f"Players see “{name}”" if name != self.name else "")
        return [replace(told, reach=Reach.PLAYERS), replace(true, reach=Reach.TWIN)]


NARRATOR = Speaker("narrator", "Narrator", Voice.NARRATOR)


def speakers_for(seat: Seat, cast: Iterable[Character]) -> list[Speaker]:
    """The usual one comes first."""
    theirs = (c for c in cast if c.name and (c.is_npc if seat.is_gm else c.seat_id == seat.pk))
    if not seat.is_gm:
        return [*map(Speaker.of, theirs), Speaker.oneself(seat)]
    npcs = sorted(map(Speaker.of, theirs), key=lambda speaker: by_name(speaker.name))
    return [NARRATOR, Speaker.oneself(seat), *npcs]
