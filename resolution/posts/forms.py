"""The box at the foot of the log."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from characters.models import Character
from resolution.posts import commands, services
from resolution.posts.commands import Message
from resolution.posts.kinds import Voice
from resolution.posts.speakers import Speaker, speakers_for
from resolution.posts.whispers import GM, Names
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE, Audience, everyone, only
from rpgtools.campaigns.forms import AudienceForm
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.refusal import Refusal
from rpgtools.text import listed
from rpgtools.web.forms import OneOf, Text, with_note
from rpgtools.web.shown import Facts

SOMEONE_ELSE = "other"  # the chip that lists the NPCs who are not in the scene


class PostForm(AudienceForm):
    most_dice = limits.FREE_DICE
    message = Text("Message", limits.POST, rows=1, placeholder="Message")

    def __init__(
        self,
        seat: Seat,
        seats: list[Seat],
        cast: Sequence[Character],
        sent: QueryDict | None = None,
        *,
        sending: bool = False,
    ) -> None:
        self.seat, self.seats, self.cast = seat, seats, cast
        speakers = speakers_for(seat, cast)
        given = QueryDict(f"audience={AudienceKind.TABLE}") if sent is None else sent
        typed, key = given.get("message", ""), given.get("speaker") or speakers[0].key
        super().__init__(seat, seats, given, sending=sending, auto_id="say-%s")
        self.initial.update(speaker=key, message=typed)
        self.reaches = self.chosen  # until a whisper narrows it
        self.chose_gm = given.get("audience") == AudienceKind.GM
        self.spoken_by = next((each for each in speakers if each.key == key), None)
        if len(speakers) > 1 or not self.spoken_by:
            self.fields["speaker"] = OneOf("Speak as", self._chips(speakers, key))
        # Who was in the side scene when the draft was begun. It is kept with the draft.
        begun_for = given.get("company") if typed.strip() else None
        self.present = " ".join(each.uid for each in everyone(seat).seats)
        self.company = self.present if begun_for is None else begun_for
        self.said, self.hint = Message(""), ""
        try:
            self._read(typed)
        except forms.ValidationError as error:
            self.hint = error.messages[0]
        except Refusal as refusal:
            self.hint = str(refusal)
        if not sending and commands.is_unfinished(typed):
            self.hint = commands.COMMANDS

    @property
    def newcomers(self) -> str:
        """A warning, if this would reach players whom its writer neither had in mind nor chose."""
        unchosen = self.reaches.seats if self.reaches.whole_scene else ()
        names = listed(each.name for each in unchosen if each.uid not in self.company.split())
        return names and f"{names} joined after you began this, and would read it."

    def _chips(self, speakers: list[Speaker], key: str) -> list[tuple[str, str]]:
        near = [each for each in speakers if each.voice != Voice.NPC or each.in_scene]
        self.crowded = self.spoken_by not in near and self.seat.is_gm
        chips = [
            (each.key, with_note(each.name, "table talk") if each.key == "me" else each.name)
            for each in (speakers if self.crowded else near)
        ]
        if len(near) < len(speakers) or key == SOMEONE_ELSE:
            chips.append((SOMEONE_ELSE, "Someone else…"))
        if not self.spoken_by and key != SOMEONE_ELSE and key.isalnum():
            chips.append((key, "No longer here"))  # so that a speaker never changes by itself
        return chips

    def _read(self, typed: str) -> None:
        if not (text := self.fields["message"].clean(typed)):
            return
        said = commands.parse(text, self._names())
        if said.to is not None:
            named = [each for each in self.seats if each.uid in said.to]
            if absent := [each.name for each in named if not everyone(self.seat).includes(each)]:
                raise Refusal(f"{absent[0]} is not in this scene. Whisper from another tab.")
            if left_out := [each.name for each in named if not self.chosen.includes(each)]:
                raise Refusal(
                    f"{left_out[0]} is not among those who see this, and a command never adds "
                    "anyone. Change “Seen by” first."
                )
            self.reaches = only(self.seat, *named)
        self.said = said

    def _names(self) -> Names:
        """Players go by their own names and their characters'."""
        who = {each.pk: GM if each.is_gm else each.uid for each in self.seats}
        played = [(str(c), who[c.seat_id]) for c in self.cast if c.name and c.seat_id in who]
        return [*((each.name, who[each.pk]) for each in self.seats), *played]

    def clean(self) -> None:
        if self.cleaned_data.get("message") == "":
            self.add_error("message", "Type something to send.")
        elif self.hint and not self.has_error("message"):
            self.add_error("message", f"Not sent. {self.hint}")
        elif self.newcomers:
            way_on = "Send it again if you mean that, or change “Seen by”."
            self.add_error("message", f"Not sent. {self.newcomers} {way_on}")
            self.company = self.present
        super().clean()
        if not self.spoken_by and not self.has_error("speaker"):
            self.add_error("speaker", "Choose who speaks.")

    def send(self, act: Act) -> None:
        said, speaker = self.said, self.acting_speaker
        if said.formula:
            services.roll(act, said.formula, said.text, self.reaches, speaker)
        else:
            services.say(act, said.text, self.reaches, speaker, emote=said.emote)

    @property
    def acting_speaker(self) -> Speaker | None:
        if self.said.talk:
            return Speaker.oneself(self.seat)
        if self.spoken_by and (self.said.emote or self.said.formula):
            return self.spoken_by.embodied(self.seat)
        return self.spoken_by

    @property
    def mask(self) -> str:
        """What players will read in place of the speaker's name, if anything."""
        speaker = self.acting_speaker
        if not speaker or not (self.reaches.seats or self.reaches == TABLE):
            return ""
        name = speaker.known_to(self.reaches)[0]
        return "" if name == speaker.name else name

    @property
    def barred(self) -> str:
        """Why nothing can be sent from here, if so."""
        scene = self.seat.side_scene
        if scene is None or scene.live:
            return ""
        return "You are no longer in this scene." if scene.left else "This scene is over."

    @property
    def is_secret(self) -> bool:
        return self.reaches != TABLE

    @property
    def seen_by(self) -> str:
        return self._in_words(self.reaches)

    def _in_words(self, audience: Audience) -> str:
        if self.problem:
            return "nobody yet"
        to_gm = self.chose_gm or audience != self.chosen
        return "the GM only" if to_gm and audience == only(self.seat) else str(audience)

    @property
    def shown(self) -> Facts:
        return self._facts(self.reaches)

    @property
    def shown_before_typing(self) -> Facts:
        """A command may be sent before the box has caught up with it. It only ever narrows."""
        return self._facts(self.chosen)

    def _facts(self, audience: Audience) -> Facts:
        name = self.spoken_by.known_to(audience)[0] if self.spoken_by else "nobody yet"
        return {"Seen by": self._in_words(audience), "As": name}
