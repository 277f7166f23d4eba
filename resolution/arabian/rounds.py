"""House rule: one Major Action each a round. The GM picks the order, and the app keeps count."""

from django.db.models import QuerySet

from characters import pieces
from characters.arabian.campaign_rules import settings_of
from characters.editing import announce, knows_of
from characters.models import Character
from characters.visibility import load_acquaintances
from resolution.arabian.judging import Facts
from resolution.arabian.models import Out, Round, Turn
from resolution.arabian.spec import Spec
from resolution.models import Contest
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE, Audience
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal

ROUND = register(
    EntryKind("arabian.round", "Round", "marker", routine=True, in_recap=False, system="arabian")
)
OUT = register(EntryKind("arabian.out", "Out of the fight", routine=True, system="arabian"))
RUNNING = "running_rounds"  # where a loaded campaign keeps them


def current(seat: Seat) -> Round | None:
    """Each scene has its own. Whoever has left a side scene learns nothing of its rounds."""
    if seat.side_scene and seat.side_scene.left:
        return None
    remembered = vars(seat.campaign)
    if RUNNING not in remembered:
        remembered[RUNNING] = _rounds_of(seat.campaign_id)
    running: list[Round] = remembered[RUNNING]
    return next((now for now in running if now.side_scene_id == seat.side_scene_id), None)


@compiled
def _rounds_of(campaign_id: int) -> QuerySet[Round]:
    return Round.objects.filter(campaign=campaign_id)


def begin(act: Act, number: int) -> None:
    """The number is the one on the GM's button, so that two GMs can't skip a round between them."""
    now = current(act.seat) or Round(
        campaign=act.campaign, side_scene_id=act.seat.side_scene_id, number=0
    )
    if number != now.number + 1:
        raise Refusal("The rounds have moved on since that button was drawn.")
    now.number = number
    now.save()
    _forget(act)
    act.log(ROUND, Words(text=f"Round {number} begins."))
    if number == 1:
        act.stale()
        return
    act.redraw(TABLE, pieces.HEADING)
    acted = list(Character.objects.filter(pk__in=now.acted))
    load_acquaintances(acted)
    for character in acted:
        _redraw(act, character)
    now.turns.all().delete()


def end(act: Act, *, quietly: bool = False) -> None:
    if now := current(act.seat):
        now.delete()
        _forget(act)
        act.stale()
        if not quietly:
            act.log(ROUND, Words(text=f"The rounds end with round {now.number}."))


def mark(act: Act, character: Character, *, acted: bool) -> None:
    now = _running(act)
    if acted:
        Turn.objects.get_or_create(round=now, character=character)
    else:
        now.turns.filter(character=character).delete()
    _redraw(act, character)


def put_out(act: Act, character: Character, *, out: bool) -> None:
    """Out of the fight, or back in. It lasts until the rounds end."""
    now = _running(act)
    if out:
        _, changed = Out.objects.get_or_create(round=now, character=character)
    else:
        changed = bool(now.outs.filter(character=character).delete()[0])
    if changed:
        announce(act, OUT, character, "is out of the fight" if out else "is back in the fight")
        _redraw(act, character)


def why_to_the_gm(spec: Spec) -> str:
    """Nothing, if this is a player's one Major Action of the round against an NPC in view.

    Whatever else is rolled against an NPC waits for the GM, or a hidden pool could be probed.
    """
    if (now := current(spec.seat)) is None:
        return "No rounds are running"
    actor, *others = spec.characters
    if settings_of(spec.campaign).attacks_need_gm:
        return "In this campaign the GM settles every attack"
    if not _takes_a_turn(spec.audience):
        return "It is private"
    if actor.pk in now.out:
        return "You are out of the fight"
    if actor.pk in now.acted:
        return "You have acted"
    for other in others:
        known = other.known_as(spec.audience)
        if other.retired or not (known.seen and other.is_npc and other.in_scene):
            return "The GM chooses their defence"
        if other.pk in now.out:
            return f"{known.name} is out of the fight"
    return ""


def note_roll(act: Act, contest: Contest, facts: Facts, audience: Audience) -> None:
    """Tick whoever acted. Defending and answering the GM are free."""
    if not _takes_a_turn(audience) or (now := current(act.seat)) is None:
        return
    sides = [roll.side for roll in facts.rolls]
    actors = [side for side in sides if side.attacks]
    if not actors and (facts.remedy or not contest.request):
        actors = sides[:1] if facts.opposed else sides
    for side in actors:
        if side.character.pk not in now.acted:
            Turn.objects.create(round=now, character=side.character, contest=contest)
            now.acted.add(side.character.pk)
        _redraw(act, side.character)


def _redraw(act: Act, character: Character) -> None:
    act.redraw(knows_of(character), pieces.card(character))


def _forget(act: Act) -> None:
    vars(act.campaign).pop(RUNNING, None)


def give_back(act: Act, contest: Contest) -> None:
    _forget(act)
    for turn in Turn.objects.filter(contest=contest):
        _redraw(act, turn.character)
        turn.delete()


def _takes_a_turn(audience: Audience) -> bool:
    """A tick would tell everyone of a secret roll."""
    return audience.is_everyone


def _running(act: Act) -> Round:
    if (now := current(act.seat)) is None:
        raise Refusal("No rounds are being counted now.")
    return now
