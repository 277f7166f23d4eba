"""What each open page has yet to hear, read from the database and rendered as events."""

from collections.abc import Set
from dataclasses import dataclass

from django.db.models import F, Q

from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry

BACKLOG = 200  # entries that a page holds; further behind than this, its log starts afresh
GLANCE = 50

# Built once, since building a query takes longer than running one of these.
SEATS = Seat.objects.filter(active=True).annotate(
    hold=F("holdings"), device=F("holdings__user__devices__session")
)
NEW = Entry.objects.order_by("-pk").values_list("pk", "target", "readers__seat", "parts__seat")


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
    side_scene_id: int | None = None  # whose log the page shows; None is the table's
    astray: bool = False  # the page's log ends in an entry that is not there, as after a restore
    opening: bool = True  # it has yet to hear that it has caught up


@dataclass(frozen=True)
class Update:
    events: str
    position: int
    revision: str
    last: bool = False


@dataclass(frozen=True)
class Glance:
    """What is new in a campaign, whoever may read it."""

    newest: int
    entries: set[int] | None  # None if there are many
    named: Set[int | None] | None  # the seats that they single out; None if it may be any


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
    rows = SEATS.filter(campaign=campaign_id)
    seats = {seat.pk: seat for seat in rows}
    holders = {seat.hold: seat for seat in rows}
    signed_in = {None, *(seat.device for seat in rows)}

    drawn: dict[tuple[object, ...], str] = {}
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
            if group not in drawn:
                drawn[group] = _entries(seat, listener, glance)
            events += drawn[group]
        if seat.revision != listener.revision:
            events += event("stale", seat.revision)
        updates.append(Update(events, max(newest, listener.position), seat.revision))
    return updates


def _glance(campaign_id: int, after: int) -> Glance:
    rows = list(NEW.filter(campaign=campaign_id, pk__gt=after)[:GLANCE])
    if len(rows) == GLANCE:
        return Glance(rows[0][0], None, None)
    entries = {pk for pk, *_ in rows}
    follows = any(target for _, target, _, _ in rows)
    named = None if follows else {seat for _, _, *singled in rows for seat in singled}
    return Glance(max(entries, default=0), entries, named)


def _entries(seat: Seat, listener: Listener, glance: Glance) -> str:
    told, afresh, elsewhere = _new(seat, listener, glance)
    events = [event("reset")] if afresh else []
    for entry in reversed(told[:BACKLOG]):
        events.append(
            event("entry", visible_entries.render(entry, seat, listener.campaign_uid), entry.uid)
        )
    # Amendments go first: if the stream breaks after an entry's id, nothing before it is resent.
    amended = [entry.target_id for entry in told if entry.kind.amends]
    if amended and not afresh:
        # Voiding a ruling changes the roll that it was about, too.
        amended += Entry.objects.filter(pk__in=amended).values_list("target", flat=True)
        changed = Q(pk__in=amended) | Q(target__in=amended)
        old = Entry.objects.visible_to(seat).filter(changed, pk__lte=listener.position)
        events[:0] = [
            event("amend", visible_entries.render(entry, seat, listener.campaign_uid))
            for entry in visible_entries.load(seat, old)
        ]
    return "".join(events) + elsewhere


def _new(seat: Seat, listener: Listener, glance: Glance) -> tuple[list[VisibleEntry], bool, str]:
    """What is new in the page's own log, whether that starts afresh, and any news of the others."""
    readable = Entry.objects.visible_to(seat).filter(pk__lte=glance.newest).order_by("-pk")
    log, since = readable.in_log(listener.side_scene_id), listener.position
    if glance.entries is None:
        told = visible_entries.load(seat, log.filter(pk__gt=since)[: BACKLOG + 1])
        others = readable.filter(pk__gt=since).exclude(pk__in=log.filter(pk__gt=since))
        newest = others.exists() and readable.values_list("uid", flat=True)[0]
    else:
        new = visible_entries.load(seat, (pk for pk in glance.entries if pk > since))
        told = [entry for entry in new if entry.side_scene_id == listener.side_scene_id]
        newest = len(told) < len(new) and new[0].uid
    elsewhere = event("elsewhere", uid=newest) if newest else ""
    if any(entry.kind.widens for entry in told):
        return visible_entries.load(seat, log[:BACKLOG]), True, elsewhere
    return told, len(told) > BACKLOG, elsewhere
