"""What the table shows besides the roll form and the cards: recovery, rest, and what waits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from characters import onlookers
from characters.arabian.campaign_rules import settings_of
from characters.arabian.rules.conditions import SUCCESSES_TO_SHED, describe
from characters.arabian.rules.house import Settings
from characters.arabian.rules.sheet import Condition
from characters.arabian.store import sheet_of
from characters.editing import knows_of
from characters.models import Character
from characters.visibility import Cast, VisibleCharacter
from resolution.arabian import harm, stakes, tactics
from resolution.arabian.forms.terms import shed_value
from resolution.arabian.models import Stake, Tactics
from resolution.arabian.remedies import Remedy
from resolution.arabian.rules import odds, recovery
from resolution.systems import Ask
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.chances import percentage
from rpgtools.text import listed
from rpgtools.web.pages import Widget
from rpgtools.web.shown import Facts

TEMPLATE = "resolution/arabian/panel.html"

_spendable_by = compiled(tactics.spendable_by)


@dataclass(frozen=True)
class RemedyRow:
    """A row with a Recover or Treat button."""

    roller: str
    patient: str
    condition: str
    own: bool
    value: str
    working: str
    chance: str
    shown: Facts


def panel(seat: Seat, cast: Cast) -> Widget:
    rollers = [cast.by_uid[seen.uid] for seen in _present(cast) if seen.controlled]
    remedies = list(_remedies(seat, cast, rollers))
    context: dict[str, Any] = {"remedies": remedies}
    # An amateur's long shot at a friend's wound is not worth the top of their sheet.
    context["unfolded"] = not seat.is_gm and (
        any(row.own for row in remedies) or any(map(_knows_medicine, rollers))
    )
    context["tier"] = settings_of(seat.campaign).tier
    if seat.is_gm:
        context["has_party"] = bool(cast.party)
        context["spent"] = [
            (character.uid, str(character), advantage.name)
            for character in cast.rows
            for advantage in sheet_of(character).advantages
            if advantage.used
        ]
    return Widget(f"{TEMPLATE}#panel", context)


def _remedies(seat: Seat, cast: Cast, rollers: list[Character]) -> Iterator[RemedyRow]:
    settings = settings_of(seat.campaign)
    for roller in rollers:
        for condition in recovery.sheddable(sheet_of(roller).conditions):
            yield remedy_row(Remedy(roller, roller, condition), settings, seat)
    # A hurt guard is not the party's concern unless somebody in it knows medicine.
    for patient in (character for character in cast.rows if not character.hidden):
        for condition in recovery.treatable(sheet_of(patient).conditions):
            for healer in rollers:
                trained = _knows_medicine(healer)
                amateur = not (healer.is_npc or patient.is_npc)
                if healer != patient and patient.in_scene and (trained or amateur):
                    yield remedy_row(Remedy(healer, patient, condition), settings, seat)


def _knows_medicine(character: Character) -> bool:
    return bool(sheet_of(character).specialization(recovery.TREATMENT_SPECIALIZATION))


def remedy_row(attempt: Remedy, settings: Settings, seat: Seat) -> RemedyRow:
    pool = attempt.pool(settings, attempt.usual)
    chance = percentage(odds.chance(pool.hand, SUCCESSES_TO_SHED, exploding=settings.exploding))
    return RemedyRow(
        roller=str(attempt.roller),
        patient=str(attempt.patient) if seat.is_gm else attempt.patient.public_name,
        condition=attempt.condition.label,
        own=attempt.own,
        value=f"{attempt.roller.uid}:{shed_value(attempt.shed)}",
        working=pool.working,
        chance=chance,
        shown={"Pool": pool.working, "Chance": chance, "Seen by": knows_of(attempt.roller)},
    )


def _present(cast: Cast) -> list[VisibleCharacter]:
    return [seen for seen in cast.party + cast.npcs if seen.in_scene and seen.playable]


def queue(seat: Seat, cast: Cast) -> list[Widget]:
    return _proposals(seat, cast) if seat.is_gm else _tactics_in_hand(seat)


def _tactics_in_hand(seat: Seat) -> list[Widget]:
    if not (rows := _spendable_by(seat)):
        return []
    context = {
        "points": sum(row.points for row in rows),
        "latest": rows[-1].uid,
        "items": _flourishes(reversed(rows), "offer"),
    }
    return [Widget(f"{TEMPLATE}#tactics", context)]


@compiled
def _proposed(campaign_id: int) -> QuerySet[Stake]:
    rows = Stake.objects.filter(campaign=campaign_id, proposed=True)
    return rows.select_related("contest", "roller", "subject").order_by("pk")


def asks(seat: Seat) -> list[Ask]:
    waiting = _proposed(seat.campaign_id) if seat.is_gm else ()
    return [Ask(stake.uid, stake.contest.side_scene_id) for stake in waiting]


def _proposals(seat: Seat, cast: Cast) -> list[Widget]:
    waiting = _proposed(seat.campaign_id)
    cast.attach_to(waiting, "roller", "subject")
    settings = settings_of(seat.campaign)
    items = [_proposal(stake, settings) for stake in waiting if stake.heals]
    by_scene = defaultdict(list)
    for stake in waiting:
        if not stake.heals:
            by_scene[stake.contest.side_scene_id].append(stake)
    return items + [_harm(harm.in_order(hits), settings) for hits in by_scene.values()]


def _harm(hits: list[harm.Hit], settings: Settings) -> Widget:
    """All the hits of one scene."""
    each = [_proposal(stake, settings, in_turn) for stake, in_turn in hits]
    scene = hits[0][0].contest.side_scene
    context = {
        "place": scene.uid if scene else "table",
        "side_scene_id": scene and scene.pk,
        "subjects": [(str(who), to) for who, to in harm.by_subject(hits).items()],
        "unchanged": listed(map(str, harm.unchanged(hits))),
        "hits": each,
        "shown": ",".join(f"{stake.uid}={condition}" for stake, condition in hits),
        "button": _apply_button(hits),
        "secret": not scene and any(harm.would_show_a_secret(stake) for stake, _ in hits),
        "onlookers": list(dict.fromkeys(filter(None, (hit.context["onlookers"] for hit in each)))),
    }
    return Widget(f"{TEMPLATE}#harm", context)


def _apply_button(hits: list[harm.Hit]) -> str:
    (stake, condition), *others = hits
    if others:
        return "Apply both" if len(hits) == 2 else f"Apply all {len(hits)}"
    already = condition in sheet_of(stake.subject).conditions
    return "Count the hit" if already else f"Apply {condition.label}"


def entry_tools(seat: Seat, entry: Entry) -> Widget:
    rows = tactics.spendable_by(seat).filter(contest__entry=entry)
    return Widget(f"{TEMPLATE}#tools", {"items": _flourishes(rows, "tool")})


def _flourishes(rows: Iterable[Tactics], place: str) -> list[Widget]:
    return [
        Widget(
            f"{TEMPLATE}#flourish",
            {
                "uid": row.uid,
                "name": str(row.character),
                "points": row.points,
                "about": row.about,
                "place": place,
            },
        )
        for row in rows
    ]


def _proposal(stake: Stake, settings: Settings, in_turn: Condition | None = None) -> Widget:
    """`in_turn` is what it would come to after the hits that wait before it."""
    marked = sheet_of(stake.subject).conditions
    condition = stakes.condition_at_stake(stake, marked)
    context = {
        "stake": stake,
        "condition": condition,
        "worse": None if in_turn is condition else in_turn,
        "effect": describe(condition, settings.tier),
        "already": condition in marked,
        "side_scene_id": stake.contest.side_scene_id,
        "onlookers": onlookers.warning(stakes.who_would_see(stake)),
        "others": [] if stake.heals else [c for c in Condition if c is not condition],
    }
    return Widget(f"{TEMPLATE}#proposal", context)
