"""What the table shows besides the roll form: rounds, recovery, rest, and what waits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from characters import onlookers
from characters.arabian.campaign_rules import settings_of
from characters.arabian.rules.conditions import SUCCESSES_TO_SHED, describe
from characters.arabian.rules.house import Settings
from characters.arabian.store import sheet_of
from characters.editing import knows_of
from characters.models import Character
from characters.visibility import Cast, VisibleCharacter
from resolution.arabian import rounds, stakes, tactics
from resolution.arabian.forms.terms import shed_value
from resolution.arabian.models import Stake, Tactics
from resolution.arabian.remedies import Remedy
from resolution.arabian.rules import odds, recovery
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.chances import percentage
from rpgtools.web.pages import Widget
from rpgtools.web.shown import Facts

TEMPLATE = "resolution/arabian/panel.html"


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
    context: dict[str, Any] = {"remedies": list(_remedies(seat, cast, rollers))}
    context["tier"] = settings_of(seat.campaign).tier
    if seat.is_gm:
        context["in_rounds"] = bool(rounds.current(seat))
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
                trained = sheet_of(healer).specialization(recovery.TREATMENT_SPECIALIZATION)
                amateur = not (healer.is_npc or patient.is_npc)
                if healer != patient and patient.in_scene and (trained or amateur):
                    yield remedy_row(Remedy(healer, patient, condition), settings, seat)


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
    if seat.is_gm:
        items = _proposals(seat, cast)
    else:
        items = _flourishes(tactics.spendable_by(seat), "offer")
    if now := rounds.current(seat):
        acted = set(now.turns.values_list("character_id", flat=True))
        turns = [(s.uid, s.name, cast.by_uid[s.uid].pk in acted) for s in _present(cast)]
        items.append(Widget(f"{TEMPLATE}#round", {"round": now.number, "turns": turns}))
    return items


def _proposals(seat: Seat, cast: Cast) -> list[Widget]:
    waiting = list(
        Stake.objects.filter(campaign=seat.campaign_id, proposed=True)
        .select_related("contest")
        .order_by("pk")
    )
    cast.attach_to(waiting, "roller", "subject")
    settings = settings_of(seat.campaign)
    return [_proposal(stake, settings) for stake in waiting]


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


def _proposal(stake: Stake, settings: Settings) -> Widget:
    marked = sheet_of(stake.subject).conditions
    condition = stakes.condition_at_stake(stake, marked)
    context = {
        "stake": stake,
        "condition": condition,
        "effect": describe(condition, settings.tier),
        "already": condition in marked,
        "side_scene_id": stake.contest.side_scene_id,
        "onlookers": onlookers.warning(stakes.who_would_see(stake)),
    }
    return Widget(f"{TEMPLATE}#proposal", context)
