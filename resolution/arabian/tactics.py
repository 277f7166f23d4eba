"""House rule: each Tactics point buys one written flourish on the roll that gave it."""

from django.db.models import QuerySet

from characters import pieces
from resolution.arabian.judging import Facts
from resolution.arabian.models import Tactics
from resolution.contests import rulings
from resolution.models import Contest
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import Audience, audience_of, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Entry, Part, Seat
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal
from rpgtools.text import shorten

FLOURISH = register(
    EntryKind(
        "arabian.flourish",
        "Flourish",
        look="speech",
        voidable=True,
        sits_on_target=True,
        system="arabian",
    )
)
SAID_ALOUD = "A flourish, said aloud."


def grant(act: Act, contest: Contest, facts: Facts, audience: Audience) -> None:
    is_attack = any(roll.side.attacks for roll in facts.rolls)
    for roll in facts.rolls:
        character, points = roll.side.character, roll.score.tactics
        player = character.seat if audience.includes(character.seat) and not contest.blind else None
        if player:
            earlier = Tactics.objects.filter(offered_to=player, character=character)
            defends = is_attack and not roll.side.attacks  # which is not of their own choosing
            if (not defends and earlier.update(offered_to=None)) or points:
                act.redraw(only(player), pieces.QUEUE)
        if points:
            about = f"“{contest.title}”" if contest.title else roll.choice.function.label
            if is_attack and not contest.title:
                about = "attack" if roll.side.attacks else "defence"
            Tactics.objects.create(
                contest=contest,
                character=character,
                points=points,
                about=shorten(about, limits.LINE),
                offered_to=player,
            )


def spendable_by(seat: Seat) -> QuerySet[Tactics]:
    """The GM can write one for anybody: an NPC, or a player whose phone has died."""
    rows = Tactics.objects.select_related("character").order_by("pk")
    if seat.is_gm:
        return rows.filter(contest__campaign=seat.campaign_id)
    return rows.filter(offered_to=seat, character__seat=seat)


def flourish(act: Act, tactics: Tactics, text: str) -> None:
    entry = tactics.contest.entry
    if entry is None or not text:
        raise Refusal("Say what the flourish is.")
    act.go_to(entry.side_scene_id)
    side = tactics.contest.sides.get(character=tactics.character)
    roll = rulings.gist(entry, with_result=True)
    words = Words(
        who=side.logged_name,
        text=text,
        working=f"A flourish on “{roll}”, for a Tactics point (house rule)",
    )
    act.follow(entry, FLOURISH, *rulings.about(side, words))
    act.redraw(only(tactics.offered_to), pieces.QUEUE)
    tactics.points -= 1
    if tactics.points:
        tactics.save(update_fields=["points"])
    else:
        tactics.delete()


def refund(act: Act, flourish: Entry) -> None:
    contest = Contest.objects.get(entry=flourish.target_id)
    subjects = Part.objects.visible_to(act.seat).filter(entry=flourish).values("subject")
    for side in contest.sides.filter(character__uid__in=subjects):
        about = shorten(f"“{contest.title}”" if contest.title else "earlier", limits.LINE)
        tactics, _ = contest.arabian_tactics.get_or_create(
            character=side.character, defaults={"points": 0, "about": about}
        )
        tactics.points += 1
        player = side.character.seat
        if audience_of(flourish).includes(player) and act.can_act(player):
            tactics.offered_to = player
        tactics.save()
        act.redraw(only(tactics.offered_to), pieces.QUEUE)


def let_go(act: Act, tactics: Tactics) -> None:
    act.go_to(tactics.contest.side_scene_id)
    act.redraw(only(tactics.offered_to), pieces.QUEUE)
    tactics.offered_to = None
    tactics.save(update_fields=["offered_to"])


def lapse(act: Act, player: Seat | None = None) -> None:
    """Take back what is on offer in the act's scene: to one player, or to anyone."""
    offered = Tactics.objects.filter(
        offered_to__campaign=act.campaign, contest__side_scene=act.seat.side_scene_id
    )
    (offered.filter(offered_to=player) if player else offered).update(offered_to=None)


def withdraw(act: Act, contest: Contest) -> None:
    for tactics in contest.arabian_tactics.all():
        act.redraw(only(tactics.offered_to), pieces.QUEUE)
        tactics.delete()
