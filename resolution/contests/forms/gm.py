"""The GM's contest form, for a new contest or for settling one that waits."""

import hashlib
from dataclasses import replace
from typing import Self

from characters.models import Character
from characters.visibility import Cast, is_ready, load
from resolution.contests import previews
from resolution.contests.forms.base import ContestForm, data_showing, sides_data
from resolution.contests.snapshots import FormData
from resolution.contests.spec import AnySpec, ContestSpec
from resolution.contests.verdict import Verdict
from rpgtools import limits
from rpgtools.campaigns.models import Seat
from rpgtools.web.forms import SomeOf, Text, with_note

RULING_GONE = "The verdict has changed since you overruled it, so your ruling is off. Look again."
SOMEONE_DELETED = "Someone whom you had chosen has been deleted, and is out of this contest."


class GmForm(ContestForm):
    def __init__(
        self,
        seat: Seat,
        cast: Cast,
        data: FormData,
        *,
        sent: AnySpec | None = None,
        strict: bool = False,
    ) -> None:
        """`sent` is the contest to settle, as it was stored."""
        self.as_sent, waiting = sent, sent.waiting if sent else None
        data = _with_late_answers(data, sent) if sent else data
        ticked = [*data.get("who", []), *data.get("offstage", [])]
        uids = list(dict.fromkeys([*(u for u in data.get("order", []) if u in ticked), *ticked]))
        characters = _characters(seat, cast, uids[: limits.CHARACTERS])
        self.someone_deleted = len(characters) < len(uids)
        data = {**data, "who": [character.uid for character in characters], "offstage": []}
        super().__init__(seat, cast, data, characters, waiting=waiting, strict=strict)
        if self.someone_deleted and strict:
            self.add_error(None, SOMEONE_DELETED)

        stored = {side.character: side for side in sent.sides} if sent else {}
        sides = (replace(stored.get(c) or self.new_side(c), character=c) for c in characters)
        spec = ContestSpec(
            seat,
            tuple(sides),
            self.read_terms(),
            audience=self.read_audience(),
            blind=self.value("blind", False),
            waiting=waiting,
            **{name: self.value(name, "") for name in ("title", "goal", "words", "reason")},
        )
        self.spec = self.read_own_sides(spec)
        self._read_ruling()

    @classmethod
    def showing(cls, spec: AnySpec, cast: Cast) -> Self:
        who = [character.uid for character in spec.characters]
        data = data_showing(spec, who=who, words=spec.words, reason=spec.reason)
        return cls(spec.seat, cast, data, sent=spec if spec.waiting else None)

    def build(self) -> None:
        chosen = {character.uid: character for character in self.context.characters}
        everyone = {each.uid: self.cast.by_uid[each.uid] for each in self.cast.playable} | chosen
        present = {uid: c for uid, c in everyone.items() if c.in_scene or uid in chosen}
        self.fields["who"] = SomeOf("Who", (_chip(c, c.uid in chosen) for c in present.values()))
        self.fields["offstage"] = SomeOf(
            "Out of the scene", (_chip(c, False) for c in everyone.values() if c.uid not in present)
        )
        self.add_goal("The player’s goal")
        self.fields["title"] = Text("Title", limits.LINE, placeholder="What is it about? Optional")
        self.fields["words"] = Text(
            "What happens", limits.MESSAGE, rows=2, help_text="Players read this with the result."
        )
        self.fields["reason"] = Text("Private reason", limits.LINE, help_text="Only GMs read this.")
        self.add_audience()

    def notices(self) -> list[str]:
        return [
            *([SOMEONE_DELETED] if self.someone_deleted else []),
            *([RULING_GONE] if self.sent("winner") and not self.spec.ruling else []),
            *previews.warnings(self.spec),
            *(previews.changes_since_sent(self.as_sent) if self.as_sent else ()),
        ]

    @property
    def ruling_chips(self) -> dict[str, tuple[str, str]]:
        """Each ruling and its label, by a value that names the verdict that it would set aside.

        So a ruling goes when its ground does, whether the GM changed that or a sheet did.
        """
        if self.preview.verdict is None:
            return {}
        ground = _fingerprint(self.preview.verdict)
        return {f"{ruling}@{ground}": (ruling, label) for ruling, label in self.preview.rulings}

    def _read_ruling(self) -> None:
        if not (chosen := self.sent("winner")):
            return
        if chosen in (chips := self.ruling_chips):
            self.spec = replace(self.spec, ruling=chips[chosen][0])
        elif self.context.strict:
            self.add_error(None, RULING_GONE)


def _characters(seat: Seat, cast: Cast, uids: list[str]) -> list[Character]:
    """Retired ones too: nobody leaves a contest unless the GM unticks them."""
    found = dict(cast.by_uid)
    if others := [uid for uid in uids if uid not in found and uid.isalnum()]:
        rows = seat.campaign.characters.filter(uid__in=others)
        found |= {character.uid: character for character in load(rows, seat.campaign)}
    return [found[uid] for uid in uids if uid in found]


def _chip(character: Character, chosen: bool) -> tuple[str, str]:
    note = "hidden" if character.hidden else ""
    if character.awaits_contest:
        note = "hidden until in a public contest"
    if character.retired:
        note = "retired"
    elif chosen and not is_ready(character):
        note = "breaks a rule"
    return character.uid, with_note(character, note) if note else str(character)


def _with_late_answers(data: FormData, sent: AnySpec) -> FormData:
    """The form names the sides that were awaited when it was drawn. Their answers win."""
    late = [s for s in sent.sides if s.proposed and s.character.uid in data.get("awaited", [])]
    if not late:
        return data
    theirs = tuple(f"{side.character.uid}-" for side in late)
    rest = {name: values for name, values in data.items() if not name.startswith(theirs)}
    return rest | sides_data(sent, late) | ({"goal": [sent.goal]} if sent.goal else {})


def _fingerprint(verdict: Verdict) -> str:
    sides = [(each.character.uid, str(each.outcome), each.working) for each in verdict.results]
    return hashlib.sha256(repr((sides, verdict.ground, verdict.why)).encode()).hexdigest()[:12]
