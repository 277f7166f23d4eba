"""What each open page has yet to hear, read from the database and rendered as events."""

import logging
from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import F, QuerySet

from rpgtools.campaigns import followers, staleness, visible_entries
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.entry_kinds import kinds
from rpgtools.campaigns.models import Entry, Part, Seat
from rpgtools.campaigns.models.journal import Entries
from rpgtools.campaigns.visible_entries import VisibleEntry, page_of
from rpgtools.live import patches

BACKLOG = 200  # entries that a page holds; further behind than this, its log starts afresh
GLANCE = 50

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    campaign_id: int
    campaign_uid: str
    seat_id: int
    holding_id: int
    is_gm: bool
    position: int  # the last entry considered, seen or not; it never leaves the server
    revision: str
    session_key: str | None = None  # a stream's device, which may be signed out while it is open
    wants_entries: bool = True
    takes_patches: bool = False
    side_scene_id: int | None = None  # whose log the page shows; None is the table's
    astray: bool = False  # the page's log ends in an entry that is not there, as after a restore
    opening: bool = True  # it has yet to hear that it has caught up


@dataclass(frozen=True)
class Update:
    events: str
    position: int
    revision: str
    last: bool = False
    patch: patches.Patch | None = None  # still to be drawn, by `patch_events`


@dataclass(frozen=True)
class Glance:
    """What is new in a campaign, whoever may read it."""

    newest: int
    entries: set[int] | None  # None if there are many
    named: Set[int | None] | None  # the seats that they single out; None if it may be any


class News:
    """What is new to some seats that may read the same. It is read once and drawn once.

    Only someone's own entry is drawn again, since they read "You win" or may edit their post, and
    one with links, which lead each player to what they know.
    """

    def __init__(self, seat: Seat, listener: Listener, glance: Glance) -> None:
        self.campaign_uid = listener.campaign_uid
        told, self.afresh, self.elsewhere = _new(seat, listener, glance)
        self.position = 0 if self.afresh else listener.position
        self.entries = _with_amended(seat, told, self.position)
        if len(page_of(self.entries)) < len(self.entries):  # too much to draw at once
            last = _log(seat, listener, glance)[:BACKLOG]
            told, self.afresh, self.position = page_of(visible_entries.load(seat, last)), True, 0
            self.entries = _with_amended(seat, told, 0)
        self.drawn: dict[tuple[int, int | None], str] = {}
        self.alone: dict[int, visible_entries.Reading] = {}  # by seat

    def events(self, seat: Seat) -> str:
        # Amendments go first: once an entry's id has been heard, nothing before it is resent.
        events = [event("reset")] if self.afresh else []
        events += [self._event(entry, seat) for entry in self.entries]
        return "".join(events) + self.elsewhere

    def _event(self, entry: VisibleEntry, seat: Seat) -> str:
        own = not seat.is_gm and seat.pk in (entry.author_id, *entry.players)
        reader, wrote = seat.pk if own else None, entry.author_id == seat.pk
        linked = entry.has_links and not seat.is_gm
        key = (entry.pk, seat.pk if linked else reader)
        if key not in self.drawn:
            new = entry.pk > self.position
            how = {"arriving": new and not self.afresh, "amended": not new}
            alone = self.alone.setdefault(seat.pk, visible_entries.Reading(seat))
            entry = replace(entry.read_by(reader), reading=alone if linked else entry.reading)
            html = visible_entries.render(entry, seat, self.campaign_uid, **how)
            self.drawn[key] = event("entry", html, entry.uid) if new else event("amend", html)
        # Whatever its template, so that the page does not count it as unread.
        read = wrote or entry.kind.routine
        return self.drawn[key].replace(" data-uid=", " data-read data-uid=", 1 if read else 0)


def event(name: str, data: str = "", uid: str = "") -> str:
    lines = data.replace("\r", "").split("\n")
    body = "".join(f"data: {line}\n" for line in lines)
    return f"event: {name}\n" + (f"id: {uid}\n" if uid else "") + body + "\n"


def gather(listeners: list[Listener]) -> list[Update]:
    """The update for each listener to one campaign. Seats that must see the same share a read."""
    campaign_id = listeners[0].campaign_id
    # Entries first: whoever is let in below was still allowed in when these were written.
    positions = [listener.position for listener in listeners if listener.wants_entries]
    glance = _glance(campaign_id, min(positions)) if positions else Glance(0, set(), set())
    newest, named = glance.newest, glance.named
    rows = _seats(campaign_id)
    seats = {seat.pk: seat for seat in rows}
    holders = {seat.hold: seat for seat in rows}
    signed_in = {None, *(seat.device for seat in rows)}

    news: dict[tuple[object, ...], News] = {}
    updates = []
    for listener in listeners:
        seat, holder = seats.get(listener.seat_id), holders.get(listener.holding_id)
        allowed = seat and holder and (holder == seat or holder.is_gm)
        if not seat or not allowed or seat.is_gm != listener.is_gm:
            updates.append(Update(event("gone"), listener.position, "", last=True))
            continue
        if listener.session_key not in signed_in:
            # Not "gone": a browser that has only changed its session comes straight back.
            updates.append(Update("", listener.position, "", last=True))
            continue
        events = event("reset") if listener.astray and listener.opening else ""
        if listener.wants_entries and newest > listener.position:
            apart = not seat.is_gm and (named is None or seat.pk in named)
            group = (listener.position, listener.side_scene_id, seat.is_gm, apart and seat.pk)
            if group not in news:
                news[group] = News(seat, listener, glance)
            events += news[group].events(seat)
        patch = None
        if seat.revision != listener.revision:
            pieces = staleness.pieces_since(seat, listener.revision)
            if pieces is not None and listener.takes_patches:
                patch = patches.Patch(seat, listener.side_scene_id, pieces)
            else:
                events += event("stale", seat.revision)
        updates.append(Update(events, max(newest, listener.position), seat.revision, patch=patch))
    return updates


def patch_events(updates: list[Update]) -> list[str]:
    """What follows each update's own events. It is apart so that entries need not wait for it."""
    wanted = [update.patch for update in updates if update.patch]
    try:
        html = patches.drawn(wanted)
    except Exception:  # whatever it was, the page can still fetch its panels
        logger.exception("Could not draw a patch")
        return [event("stale", update.revision) if update.patch else "" for update in updates]
    return [event("patch", f"{u.revision} {html[u.patch]}") if u.patch else "" for u in updates]


def _glance(campaign_id: int, after: int) -> Glance:
    rows = _newest(campaign_id, after)
    if len(rows) == GLANCE:
        return Glance(rows[0][0], None, None)
    entries = {pk for pk, *_ in rows}
    singled = [row[4:] for row in rows]
    if roots := [targets_target or target for _, _, target, targets_target, *_ in rows if target]:
        # How a follower reads depends on everything since the entry that it follows.
        singled = _singled_out(campaign_id, min(roots))
    recast = any(kinds[kind].recasts for _, kind, *_ in rows if kind in kinds)
    named = {seat for seats in singled for seat in seats}
    unsure = recast or len(singled) == BACKLOG
    return Glance(max(entries, default=0), entries, None if unsure else named)


def _new(seat: Seat, listener: Listener, glance: Glance) -> tuple[list[VisibleEntry], bool, str]:
    """What is new in the page's own log, whether that starts afresh, and any news of the others."""
    since = listener.position
    if glance.entries is None:
        log, readable = _log(seat, listener, glance), _readable(seat, glance)
        told = visible_entries.load(seat, log.filter(pk__gt=since)[: BACKLOG + 1])
        others = readable.filter(pk__gt=since).exclude(pk__in=log.filter(pk__gt=since))
        newest = others.exists() and readable.values_list("uid", flat=True)[0]
    else:
        new = visible_entries.load(seat, (pk for pk in glance.entries if pk > since))
        told = [entry for entry in new if entry.side_scene_id == listener.side_scene_id]
        newest = len(told) < len(new) and new[0].uid
    elsewhere = event("elsewhere", uid=newest) if newest else ""
    if any(entry.kind.widens for entry in told):
        return visible_entries.load(seat, _log(seat, listener, glance)[:BACKLOG]), True, elsewhere
    return told[:BACKLOG], len(told) > BACKLOG, elsewhere


def _readable(seat: Seat, glance: Glance) -> Entries:
    return Entry.objects.visible_to(seat).filter(pk__lte=glance.newest).order_by("-pk")


def _log(seat: Seat, listener: Listener, glance: Glance) -> Entries:
    return _readable(seat, glance).in_log(listener.side_scene_id)


def _with_amended(seat: Seat, told: list[VisibleEntry], position: int) -> list[VisibleEntry]:
    """Oldest first: the entries up to `position` that now read differently, and then the new."""
    # Voiding a ruling changes the roll that it was about, too.
    amended = {pk for e in told if e.kind.amends for pk in (e.target_id, e.root_id) if pk}
    roots = amended | {e.host_id for e in told if e.host_id} | _recast(seat, told, position)
    family = followers.families(seat, roots)
    changed = [
        entry
        for entry in family
        if entry.pk <= position
        and entry.side_scene_id == told[0].side_scene_id
        and (entry.pk in roots or {entry.target_id, entry.root_id} & amended)
    ]
    return followers.attach_scattered(seat, told + changed, family)[::-1]


def _recast(seat: Seat, told: list[VisibleEntry], position: int) -> set[int]:
    """The rolls, of those that a page may hold, of characters who may have changed hands."""
    about = [part for entry in told if entry.kind.recasts for part in entry.parts]
    characters = [part["subject"] for part in about if part["player"] is not None]
    if seat.is_gm or not (characters and position):
        return set()
    held = Entry.objects.visible_to(seat).order_by("-pk").values("pk")[:BACKLOG]
    rolls = Part.objects.visible_to(seat).filter(entry__in=held, subject__in=characters)
    return set(rolls.exclude(standing="").values_list("entry", flat=True))


@compiled
def _seats(campaign_id: int) -> QuerySet[Any]:
    seats = Seat.objects.filter(campaign=campaign_id, active=True)
    return seats.annotate(hold=F("holdings"), device=F("holdings__user__devices__session"))


@compiled
def _newest(campaign_id: int, after: int) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(campaign=campaign_id, pk__gt=after).order_by("-pk")
    columns = ("pk", "kind", "target", "target__target", "readers__seat", "parts__seat")
    return entries.values_list(*columns)[:GLANCE]


@compiled
def _singled_out(campaign_id: int, first: int) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(campaign=campaign_id, pk__gte=first)
    return entries.values_list("readers__seat", "parts__seat")[:BACKLOG]
