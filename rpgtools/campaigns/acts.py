"""Every write is an `Act`: one transaction, under the campaign's lock, done once for its key."""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from rpgtools.campaigns import signals, staleness, visible_scenes
from rpgtools.campaigns.audiences import (
    GM_ONLY,
    TABLE,
    Audience,
    audience_of,
    narrowed,
    save_readers,
    scope_of,
)
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.entry_kinds import EntryKind
from rpgtools.campaigns.models import Action, Campaign, Entry, Part, Seat, new_uid
from rpgtools.campaigns.words import Words
from rpgtools.refusal import AlreadyDone, Refusal
from rpgtools.text import listed

KEY = re.compile(r"[A-Za-z0-9_-]{1,64}")


@dataclass
class Act:
    """An action under way. Whatever changes a campaign is a plain function that takes one.

    It happens where its seat is. In a side scene, whatever it logs or makes stale reaches only the
    members, whichever audience is named.
    """

    seat: Seat
    key: str
    # Players outside its side scene who can read something that it has changed.
    onlookers: set[Seat] = field(default_factory=set)
    _stale: list[staleness.Change] = field(default_factory=list)
    _logged: list[Entry] = field(default_factory=list)
    _touched: list[Iterable[int]] = field(default_factory=list)

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    def log(
        self,
        kind: EntryKind,
        *parts: Words,
        audience: Audience = TABLE,
        target: Entry | None = None,
    ) -> Entry:
        """Append an entry. Everyone in its audience must be able to read at least one part."""
        assert self.campaign.session_id
        there = self._seat_for(target)
        scene = there.side_scene
        if scene:
            scene.check_live()
        # Whoever has left a scene still hears of a change to what they have read.
        if not (target and kind.amends and audience != TABLE):
            audience = _reach(audience, there)
        entry = Entry.objects.create(
            campaign=self.campaign,
            session_id=self.campaign.session_id,
            scene_id=scene.pk if scene else self.campaign.scene_id,
            scope=scope_of(audience, there),
            kind=kind.key,
            author=self.seat,
            author_name=self.seat.name,
            target=target,
            audience=audience.kind,
            reader_names=listed(seat.name for seat in audience.seats),
        )
        Part.objects.bulk_create(words.part(entry) for words in parts)
        save_readers(entry, audience)
        self._logged.append(entry)
        return entry

    def follow(self, target: Entry, kind: EntryKind, *parts: Words) -> Entry:
        """Log a follow-up to an earlier entry, for those who may know that entry's result."""
        return self.log(kind, *parts, audience=knows_result(target), target=target)

    def stale(self, audience: Audience = TABLE) -> None:
        """Make these seats' open pages refetch their panels.

        Include only players who can see the change: a refetch would tell the others that there was
        one.
        """
        self._stale.append((narrowed(audience, self.seat), None))

    def redraw(self, audience: Audience, *pieces: str) -> None:
        """As `stale`, where nothing on the table's page has changed but these pieces of it."""
        self._stale.append((narrowed(audience, self.seat), frozenset(pieces)))

    def reach(self, audience: Audience = TABLE, target: Entry | None = None) -> Audience:
        """Who would get an entry that was logged for this audience."""
        return _reach(audience, self._seat_for(target))

    def can_act(self, player: Seat | None) -> bool:
        """Whether that seat could take up something that is offered to it in the act's scene."""
        scene = self.seat.side_scene
        if player is None or scene is None:
            return player is not None
        return any(now.live for now in visible_scenes.known_to(player, pk=scene.pk))

    def check_scene(self) -> None:
        """Refuse to go on in a side scene that has closed, or that the seat has left."""
        if self.seat.side_scene:
            self.seat.side_scene.check_live()

    def go_to(self, side_scene_id: int | None) -> None:
        """Go on where something that is being dealt with belongs. None is the table.

        A GM can finish such business in a scene that has closed.
        """
        self.seat = self._seat_at(side_scene_id)
        self.check_scene()

    @contextmanager
    def within(self, side_scene_id: int | None) -> Iterator[None]:
        """For what the action brings about there, whether or not its seat may know of the place."""
        before, scene = self.seat, None
        if side_scene_id:
            any_gm = Seat(pk=0, campaign=self.campaign, is_gm=True)
            scene = replace(visible_scenes.known_to(any_gm, pk=side_scene_id)[0], closed=False)
        self.seat = visible_scenes.placed(before, scene)
        try:
            yield
        finally:
            self.seat = before

    def _seat_for(self, target: Entry | None) -> Seat:
        return self._seat_at(target.side_scene_id) if target else self.seat

    def _seat_at(self, side_scene_id: int | None) -> Seat:
        seat = visible_scenes.seat_at(self.seat, side_scene_id)
        if seat.is_gm and seat.side_scene and seat.side_scene.closed:
            return visible_scenes.placed(seat, replace(seat.side_scene, closed=False))
        return seat

    def touch(self, entries: Iterable[int]) -> None:
        """These earlier entries have new readers or marks, so a relay must look at them again.

        A follow-up says as much for its target's family. A lazy query is run only if it is needed.
        """
        self._touched.append(entries)

    def _finish(self) -> None:
        if self.campaign.is_relayed and (self._logged or self._touched):
            touched = {pk for entries in self._touched for pk in entries}
            signals.to_relay.send(Act, act=self, logged=self._logged, touched=touched)
        if self._stale:
            revisions = staleness.mark(self.campaign.pk, self._stale)
            self.seat.revision = revisions.get(self.seat.pk, self.seat.revision)
        campaign_id = self.campaign.pk
        transaction.on_commit(lambda: signals.committed.send(Act, campaign_id=campaign_id))


def _reach(audience: Audience, seat: Seat) -> Audience:
    shared = seat.side_scene and seat.side_scene.shared
    return audience if shared else narrowed(audience, seat)


def knows_result(entry: Entry) -> Audience:
    """The entry's audience now, or the GMs alone while it is a blind roll."""
    return GM_ONLY if entry.parts.filter(sealed=True).exists() else audience_of(entry)


def lock(campaign_id: int) -> None:
    # SQLite has no row locks: there, BEGIN IMMEDIATE has taken the one write lock.
    if transaction.get_connection().features.has_select_for_update:
        Campaign.objects.select_for_update().filter(pk=campaign_id).values("pk").first()


def check_may_act(seat: Seat) -> None:
    if seat.watched:
        raise Refusal(f"You are viewing the table as {seat.name}, which is read-only.")


@contextmanager
def acting_as(seat: Seat, key: str = "") -> Iterator[Act]:
    """Start an action. Read what it depends on inside the block, through `act.seat`."""
    check_may_act(seat)
    with transaction.atomic():
        lock(seat.campaign_id)
        fresh = next(iter(_unchanged(seat)), None)
        if fresh is None or fresh.campaign.purge_after:
            raise Refusal("Your seat at this table has changed. Reload the page.")
        if seat.side_scene:
            fresh = visible_scenes.seat_at(fresh, seat.side_scene.pk)
        act = Act(fresh, claim(key or new_uid(), fresh.campaign))
        yield act
        act._finish()


@compiled
def _unchanged(seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.filter(pk=seat.pk, active=True, is_gm=seat.is_gm).select_related("campaign")


def acting(request: HttpRequest, seat: Seat) -> AbstractContextManager[Act]:
    return acting_as(seat, _noted(request, seat.campaign_id, key_of(request)))


@contextmanager
def acting_alone(request: HttpRequest) -> Iterator[None]:
    """An action outside any campaign: one transaction under one key, with no log."""
    with transaction.atomic():
        claim(_noted(request, None, personal_key(request, key_of(request))), None)
        yield


def personal_key(request: HttpRequest, key: str) -> str:
    # A first visit whose reply was lost took its cookie with it, so the retry is someone else's.
    return sha256(f"{request.user.pk} {key}".encode()).hexdigest()


def _noted(request: HttpRequest, campaign_id: int | None, key: str) -> str:
    request.action = campaign_id, key  # type: ignore[attr-defined]  # for RepeatMiddleware
    return key


def key_of(request: HttpRequest) -> str:
    key = request.POST.get("key") or new_uid()
    if not KEY.fullmatch(key):
        raise Refusal("An action's key is up to 64 letters, digits, dashes and underscores.")
    return key


def claim(key: str, campaign: Campaign | None) -> str:
    try:
        Action.objects.create(campaign=campaign, key=key)
    except IntegrityError:
        raise AlreadyDone from None
    return key
