"""The twist roll: the GM calls it, someone rolls it, and the GM writes it now or later."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q, QuerySet

from characters.notamber import store
from characters.visibility import sheet_is_open
from resolution.contests import rulings
from resolution.dice import seeds
from resolution.dice.derive import Throw
from resolution.models import Contest, Progress, Side
from resolution.notamber import rules
from resolution.notamber.models import UNROLLED, UNWRITTEN, Twist, TwistStage
from rpgtools.campaigns.acts import Act, knows_result
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Campaign, Entry, Outcome, Reach, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal

ROLL = register(
    EntryKind(
        "notamber.roll", "Twist roll", "card", voidable=True, sits_on_target=True, system="notamber"
    )
)
TELLING = register(
    EntryKind(
        "notamber.twist", "Twist", "card", voidable=True, sits_on_target=True, system="notamber"
    )
)

PROMISE = " The GM has a twist to tell."
OUTCOMES: dict[str, rules.Comparison] = {
    Outcome.SUCCESS: rules.Comparison.SUCCESS,
    Outcome.WIN: rules.Comparison.SUCCESS,
    Outcome.FAILURE: rules.Comparison.FAILURE,
    Outcome.LOSS: rules.Comparison.FAILURE,
    Outcome.TIE: rules.Comparison.EVEN,
}


@dataclass(frozen=True)
class Used:
    """What about one side's contest bears on a roll."""

    bad_stuff: str
    power: str
    wanted: bool


def of(campaign: Campaign) -> QuerySet[Twist]:
    twists = Twist.objects.filter(campaign=campaign).order_by("pk")
    return twists.select_related("side__contest__entry", "side__character__seat", "player")


def outcome_of(twist: Twist) -> Outcome:
    """Success, failure or a tie, whether or not there was an opponent."""
    outcome = OUTCOMES[twist.side.outcome]
    return Outcome.TIE if outcome is rules.Comparison.EVEN else Outcome(outcome.value)


def allowed(twist: Twist, campaign: Campaign) -> bool:
    outcome, options = OUTCOMES[twist.side.outcome], store.options(campaign)
    return rules.may_roll(outcome, options, bad_stuff=bool(twist.bad_stuff))


def follow_contest(act: Act, contest: Contest, used: Mapping[int, Used]) -> None:
    # A plain offer lasts until the next contest. After that the log entry's options have it.
    plain = of(act.campaign).filter(stage=TwistStage.OFFERED, bad_stuff="", power="")
    plain.filter(side__contest__side_scene=contest.side_scene_id).update(stage=TwistStage.CLOSED)
    sides = list(contest.sides.select_related("character__seat"))
    for side in sides:
        facts = used[side.character_id]
        twist = Twist(campaign=act.campaign, side=side, bad_stuff=facts.bad_stuff)
        twist.power, twist.wanted = facts.power, facts.wanted and _leads(side, sides)
        _offer(act, twist, sides)


def follow_ruling(act: Act, contest: Contest) -> None:
    twists = list(of(act.campaign).filter(side__contest=contest))
    for twist in twists:
        still_called = twist.stage == TwistStage.CALLED and allowed(twist, act.campaign)
        if twist.roll_id is None and not still_called:
            _offer(act, twist, [each.side for each in twists])


def follow_void(act: Act, entry: Entry) -> None:
    touched = Q(side__contest__entry=entry) | Q(roll=entry) | Q(telling=entry)
    for twist in of(act.campaign).filter(touched):
        if twist.telling_id == entry.pk:
            twist.telling = None
            _move(act, twist, TwistStage.OPEN)
        elif twist.roll_id == entry.pk:
            telling, twist.roll, twist.telling, twist.total = twist.telling, None, None, None
            _move(
                act,
                twist,
                TwistStage.OFFERED if allowed(twist, act.campaign) else TwistStage.CLOSED,
            )
            if telling:
                rulings.void(act, telling, "its roll is void.")
        else:
            _move(act, twist, TwistStage.CLOSED)


def call(act: Act, twist: Twist) -> None:
    side = twist.side
    if side.contest.progress == Progress.VOID:
        raise Refusal("That contest is void, so no roll follows it.")
    if twist.roll_id or twist.stage == TwistStage.CALLED:
        raise Refusal(f"The roll for {side.character} has been called already.")
    if not allowed(twist, act.campaign):
        raise Refusal(
            f"The roll follows a success, and {side.character} did not succeed. To roll anyway, "
            "turn on “Roll for all the good stuff” in the settings."
        )
    # The button itself tells of the outcome, so only a player who knows that may have it.
    act.go_to(side.contest.side_scene_id)
    seat = side.character.seat
    knows = seat and seat.active and knows_result(_entry(twist)).includes(seat)
    twist.player = seat if knows and act.can_act(seat) else None
    _move(act, twist, TwistStage.CALLED)


def roll(act: Act, twist: Twist, typed: Sequence[int] = ()) -> None:
    """With `typed`, the faces are those of real dice."""
    if twist.stage != TwistStage.CALLED:
        raise Refusal("That roll has been made or withdrawn already.")
    sides, count = len(rules.FUDGE), rules.TWIST_DICE
    if typed:
        throw = Throw(sides, count, explode=False, faces=tuple(typed))
    else:
        secret = knows_result(_entry(twist)) != TABLE
        throw = seeds.throw(act, sides=sides, count=count, side="twist", secret=secret)
    result, outcome = rules.twist(throw.faces, twist.bad_stuff), outcome_of(twist)
    fall = Words(
        dice=throw.stored(),
        verdict=f"…with a {result.name}" if result.total else f"…{result.name}",
        text=_meaning(outcome) if result.total else "",
    )
    parts = _about(twist, Words(verdict=outcome.label, tone=outcome), fall)
    if result.likely_cause:
        parts.append(_from_sheet(twist, f"The likely cause is Bad Stuff: {result.likely_cause}"))
    twist.roll, twist.total = act.follow(_entry(twist), ROLL, *parts), result.total
    _move(act, twist, TwistStage.OPEN if result.total else TwistStage.CLOSED)


def write(act: Act, twist: Twist, words: str, shape: str = "") -> None:
    if twist.stage not in UNWRITTEN or twist.total is None:
        raise Refusal("That twist has been written or dropped already.")
    badges = tuple(filter(None, [rules.TWISTS[twist.total].capitalize(), shape]))
    parts = _about(twist, Words(badges=badges, text=words))
    twist.telling = act.follow(_entry(twist), TELLING, *parts)
    _move(act, twist, TwistStage.CLOSED)


def put_aside(act: Act, twist: Twist) -> None:
    if twist.stage == TwistStage.OPEN:
        _move(act, twist, TwistStage.LATER)


def pass_over(act: Act, twist: Twist) -> None:
    """Make no roll after all."""
    if twist.roll_id:
        raise Refusal("The dice have been rolled already.")
    twist.wanted = False
    if twist.stage in UNROLLED:
        _move(act, twist, TwistStage.CLOSED)


def drop(act: Act, twist: Twist) -> None:
    """Close a twist that was told aloud, or is no longer wanted."""
    if twist.stage in UNWRITTEN:
        _move(act, twist, TwistStage.CLOSED)


def leave_to_gm(act: Act, seat: Seat | None = None, **_: Any) -> None:
    """The rolls that were called of a player who leaves a side scene, or in one that closes."""
    called = Twist.objects.filter(side__contest__side_scene=act.seat.side_scene_id)
    (called.filter(player=seat) if seat else called).update(player=None)


def retold(entries: list[VisibleEntry]) -> list[VisibleEntry]:
    """A roll promises a twist only until that has been written or told aloud."""
    rolls = {entry.pk for entry in entries if entry.kind is ROLL}
    owed = Twist.objects.filter(roll__in=rolls, stage__in=UNWRITTEN).values_list("roll", flat=True)
    told = rolls - set(owed)
    return [_without_promise(entry) if entry.pk in told else entry for entry in entries]


def _without_promise(entry: VisibleEntry) -> VisibleEntry:
    parts = [part | {"text": part["text"].removesuffix(PROMISE)} for part in entry.parts]
    return replace(entry, parts=parts)


def _offer(act: Act, twist: Twist, sides: Sequence[Side]) -> None:
    offered = _leads(twist.side, sides) and allowed(twist, act.campaign)
    _move(act, twist, TwistStage.OFFERED if offered else TwistStage.CLOSED)
    if offered and twist.wanted:
        call(act, twist)


def _leads(side: Side, sides: Sequence[Side]) -> bool:
    """Twists happen to the player characters, if the contest has any."""
    return not side.character.is_npc or all(each.character.is_npc for each in sides)


def _move(act: Act, twist: Twist, stage: TwistStage) -> None:
    with act.within(None):
        act.stale(only(twist.player) if twist.player else GM_ONLY)
    twist.stage = stage
    if stage != TwistStage.CALLED:
        twist.player = None
    twist.save()


def _entry(twist: Twist) -> Entry:
    assert twist.side.contest.entry
    return twist.side.contest.entry


def _about(twist: Twist, *body: Words) -> list[Words]:
    """Players read the name that the contest was logged under, and GMs the true one."""
    side, title = twist.side, twist.side.contest.title

    def under(name: str, uid: str, reach: str) -> list[Words]:
        heading = Words(title=title or name, who=name if title else "")
        return [replace(part, subject=uid, reach=reach) for part in (heading, *body)]

    told, true = (side.logged_name, side.logged_uid), (str(side.character), side.character.uid)
    if side.logged_uid == side.character.uid:
        return under(*told, Reach.ALL)
    return [*under(*told, Reach.PLAYERS), *under(*true, Reach.TWIN)]


def _from_sheet(twist: Twist, working: str) -> Words:
    character = twist.side.character
    if sheet_is_open(character):
        return Words(working=working)
    reach = Reach.SEAT if character.seat else Reach.GM
    return Words(working=working, reach=reach, seat=character.seat)


def _meaning(outcome: Outcome) -> str:
    stands = "The success stands." if outcome == Outcome.SUCCESS else "The outcome is unchanged."
    return stands + PROMISE
