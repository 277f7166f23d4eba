"""A contest as one seat is filling it in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from characters.models import Character
from characters.visibility import Cast, load, sheet_is_open
from resolution import systems
from resolution.contests.choices import Choices, Raw, Setting, SideForm, TermsForm
from resolution.contests.forms import ContestForm
from resolution.contests.verdict import Preview, exceptions, rulings
from resolution.dice import seeds
from resolution.dice.derive import Throw
from resolution.models import Contest, Side
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE, Audience, only
from rpgtools.campaigns.forms import chosen_audience
from rpgtools.campaigns.models import AudienceKind, Seat


class Draft:
    """A new contest, or with `pending`, a GM settling one or a player answering one.

    `sides` has every side's form, in order, and `own` those that this seat fills in. Drafts
    hold secrets, so templates are given their forms and previews, never the draft.
    """

    def __init__(
        self,
        seat: Seat,
        raw: Raw | None = None,
        pending: Contest | None = None,
        *,
        cast: Cast | None = None,
        strict: bool = False,
    ) -> None:
        self.seat, self.campaign, self.pending = seat, seat.campaign, pending
        self.play = systems.get(self.campaign.system)
        self.cast = cast or Cast(seat)
        self.answering = pending is not None and not seat.is_gm
        self.stored = list(pending.sides.all()) if pending else []
        self.seats = self.cast.seats
        self.raw = self._values(raw)
        self.contestants = self._contestants()
        form_id = f"contest-{pending.uid}" if pending else "contest"
        self.setting = Setting(self.campaign, seat.is_gm, self.contestants, form_id, strict)
        self.form = self._shared_form()
        self.terms = self._terms_form()
        self.sides = [self._side_form(character) for character in self.contestants]
        self.own = [side for side in self.sides if self._fills_in(side.character)]

    @cached_property
    def actor(self) -> Character | None:
        """The character that a player is acting with."""
        if self.seat.is_gm:
            return None
        if self.answering:
            awaited = [side.character_id for side in self.stored if side.awaited]
            mine = (row for row in self.cast.rows if row.seat_id == self.seat.pk)
            return next((character for character in mine if character.pk in awaited), None)
        ready = [each.uid for each in self.cast.playable if each.controlled]
        chosen = [uid for uid in self.raw.get("actor", []) if uid in ready] or ready
        return self.cast.by_uid[chosen[0]] if chosen else None

    @cached_property
    def audience(self) -> Audience:
        if self.pending and self.answering:
            readers = [reader.seat for reader in self.pending.readers.select_related("seat")]
            return (
                TABLE if self.pending.audience == AudienceKind.TABLE else only(self.seat, *readers)
            )
        kind, readers_chosen = self.form.value("audience"), self.form.value("readers", [])
        if kind == AudienceKind.CHOSEN and not readers_chosen:
            return only(self.seat, *(character.seat for character in self.contestants))
        return chosen_audience(self.seat, self.seats, kind, readers_chosen)

    @property
    def blind(self) -> bool:
        if self.pending and self.answering:
            return self.pending.blind
        return bool(self.form.value("blind"))

    @property
    def title(self) -> str:
        if self.pending and self.answering:
            return self.pending.title
        return str(self.form.value("title", ""))

    @property
    def forms(self) -> list[Choices]:
        """Those that this seat fills in."""
        return [self.form, *([] if self.answering else [self.terms]), *self.own]

    @property
    def askable(self) -> list[Character]:
        """The contestants whom a GM's request would reach."""
        seats = [seat.pk for seat in self.seats if not seat.is_gm]
        return [c for c in self.contestants if c.seat_id in seats] if self.seat.is_gm else []

    @property
    def unready(self) -> list[Character]:
        """Contestants whose sheets have become illegal drafts since the contest was put off."""
        drafts = [self.cast.by_uid[seen.uid] for seen in self.cast.party if not seen.playable]
        return [character for character in self.contestants if character in drafts]

    @property
    def challenged(self) -> list[Character]:
        """A player's opponents who could answer. One who is to know nothing of it cannot."""
        seats = [seat.pk for seat in self.seats if not seat.is_gm and self.audience.includes(seat)]
        return [c for c in self.contestants[1:] if c.seat_id in seats]

    @cached_property
    def preview(self) -> Preview:
        if not self.contestants:
            nobody = "Choose who is in the contest."
            return Preview(missing=nobody, missing_to_ask=nobody)
        preview = self.play.preview(self)
        if len(self.contestants) > limits.CONTESTANTS:
            crowd = f"One contest holds {limits.CONTESTANTS} characters at most."
            return replace(preview, missing=crowd, verdict=None)
        if self.answering and self.actor in self.unready:
            breach = f"{self.actor}’s sheet breaks a rule. Put it right, then answer."
            return replace(preview, missing=breach, verdict=None)
        return preview if self.seat.is_gm else replace(preview, verdict=None)

    @cached_property
    def rulings(self) -> list[tuple[str, str]]:
        """The outcomes that the GM may put in the place of the previewed one."""
        if not (self.play.diceless and self.preview.verdict):
            return []
        sides = [(showing.character, showing.outcome) for showing in self.preview.verdict.results]
        return rulings(sides, opposed=self.preview.verdict.opposed) + exceptions(sides)

    @property
    def winner(self) -> str:
        chosen = self.form.value("winner", "")
        return chosen if chosen in dict(self.rulings) else ""

    def throw(
        self, act: Act, side: SideForm, sides: int, count: int, *, explode: bool, openly: bool
    ) -> Throw:
        """One side's dice, from the table's seed only if the whole table will see them."""
        public = self.audience == TABLE and not self.blind
        secret = not (public and (openly or sheet_is_open(side.character)))
        label = str(self.sides.index(side) + 1)
        return seeds.throw(
            act, sides=sides, count=count, side=label, secret=secret, explode=explode
        )

    def to_reuse(self) -> Raw:
        """The form as it stands after sending: the same choices, ready to send again."""
        raw: Raw = {"order": [side.character.uid for side in self.own], "drawn": ["terms"]}
        for form in self.forms:
            raw |= {form.add_prefix(k): v for k, v in form.snapshot(to_reuse=True).items()}
        return raw

    def _values(self, sent: Raw | None) -> Raw:
        """What was sent or, for a form that is drawn afresh, what the pending contest holds."""
        if self.pending is None:
            return {} if sent is None else sent
        if self.seat.is_gm:
            contest = self.pending
            return as_raw(contest) if sent is None else self._with_late_answers(sent, contest)
        if sent is not None:
            return sent
        mine = [side for side in self.stored if self.actor and side.character_id == self.actor.pk]
        return _sides_as_raw(mine)

    def _contestants(self) -> list[Character]:
        if self.answering:
            ids = [side.character_id for side in self.stored]
            rows = {row.pk: row for row in self.cast.rows}
            if unknown := set(ids) - rows.keys():
                rows |= {
                    c.pk: c for c in load(Character.objects.filter(pk__in=unknown), self.campaign)
                }
            return [rows[pk] for pk in ids]
        playable = {each.uid for each in self.cast.playable}
        if self.seat.is_gm:
            ticked = [*self.raw.get("who", []), *self.raw.get("offstage", [])]
            uids = [*(uid for uid in self.raw.get("order", []) if uid in ticked), *ticked]
        else:
            uids = [self.actor.uid, *self.raw.get("against", [])[:1]] if self.actor else []
        return [self.cast.by_uid[uid] for uid in dict.fromkeys(uids) if uid in playable]

    def _shared_form(self) -> ContestForm:
        raw = self.raw
        if self.seat.is_gm:
            raw = {**raw, "who": [c.uid for c in self.contestants], "offstage": []}
        return ContestForm(
            self.setting,
            raw,
            seat=self.seat,
            seats=self.seats,
            cast=self.cast.playable,
            answering=self.answering,
        )

    def _terms_form(self) -> TermsForm:
        if self.pending and self.answering:
            earlier = self._as_chosen_earlier(by_gm=bool(self.pending.request))
            return self.play.terms_form(earlier, self.pending.terms)
        return self.play.terms_form(self.setting, self._part("terms"))

    def _side_form(self, character: Character) -> SideForm:
        form, stored = self.play.side_form, self._stored_choices(character)
        if not self._fills_in(character):
            return form(self._as_chosen_earlier(by_gm=True), stored, character, self.terms)
        choices = self._part(character.uid)
        if self.answering and stored:
            choices = {k: v for k, v in stored.items() if k in form.carried} | (choices or {})
        return form(self.setting, choices, character, self.terms)

    def _fills_in(self, character: Character) -> bool:
        return self.seat.is_gm or character == self.actor

    def _as_chosen_earlier(self, *, by_gm: bool) -> Setting:
        """What others chose may include the GM's fields, and may have gone out of date."""
        return replace(self.setting, by_gm=by_gm, strict=False)

    def _part(self, prefix: str) -> Raw | None:
        """One form's values, or None if the page has not drawn that form yet."""
        start = f"{prefix}-"
        part = {k.removeprefix(start): v for k, v in self.raw.items() if k.startswith(start)}
        drawn = prefix in self.raw.get("order", []) + self.raw.get("drawn", [])
        return part if part or drawn else None

    def _stored_choices(self, character: Character) -> Raw | None:
        found = (side.choices for side in self.stored if side.character_id == character.pk)
        return next(found, None) or None

    def _with_late_answers(self, raw: Raw, contest: Contest) -> Raw:
        """A GM's form names the sides that were awaited when it was drawn."""
        awaited = raw.get("awaited", [])
        late = [s for s in self.stored if awaited and not s.awaited and s.character.uid in awaited]
        if not late:
            return raw
        theirs = tuple(f"{side.character.uid}-" for side in late)
        rest = {name: values for name, values in raw.items() if not name.startswith(theirs)}
        return rest | _sides_as_raw(late) | ({"goal": [contest.goal]} if contest.goal else {})


def as_raw(contest: Contest) -> Raw:
    """The GM's form, filled in from a contest."""
    sides = list(contest.sides.select_related("character"))
    return {
        "who": [side.character.uid for side in sides],
        "title": [contest.title],
        "goal": [contest.goal],
        "audience": [contest.audience],
        "readers": list(contest.readers.values_list("seat__uid", flat=True)),
        "blind": ["on"] if contest.blind else [],
        **{f"terms-{name}": values for name, values in contest.terms.items()},
        **_sides_as_raw(sides),
    }


def _sides_as_raw(sides: Sequence[Side]) -> Raw:
    return {
        f"{side.character.uid}-{name}": values
        for side in sides
        for name, values in side.choices.items()
    }
