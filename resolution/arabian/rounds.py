"""House rule: one Major Action each a round. The GM picks the order, and the app keeps count."""

from django.db.models import prefetch_related_objects

from characters.editing import knows_of
from characters.models import Character
from resolution.arabian.judging import Facts
from resolution.arabian.models import Round, Turn
from resolution.models import Contest
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import Audience
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal

ROUND = register(EntryKind("arabian.round", "Round", "marker", in_recap=False, system="arabian"))


def current(seat: Seat) -> Round | None:
    """Each scene has its own. Whoever has left a side scene learns nothing of its rounds."""
    if seat.side_scene and seat.side_scene.left:
        return None
    prefetch_related_objects([seat.campaign], "arabian_rounds")
    running = seat.campaign.arabian_rounds.all()
    return next((now for now in running if now.side_scene_id == seat.side_scene_id), None)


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
    now.turns.all().delete()
    act.log(ROUND, Words(text=f"Round {number} begins."))
    act.stale()


def end(act: Act, *, quietly: bool = False) -> None:
    if now := current(act.seat):
        now.delete()
        _forget(act)
        act.stale()
        if not quietly:
            act.log(ROUND, Words(text=f"The rounds end with round {now.number}."))


def mark(act: Act, character: Character, *, acted: bool) -> None:
    if (now := current(act.seat)) is None:
        raise Refusal("No rounds are being counted now.")
    if acted:
        Turn.objects.get_or_create(round=now, character=character)
    else:
        now.turns.filter(character=character).delete()
    act.stale(knows_of(character))


def note_roll(act: Act, contest: Contest, facts: Facts, audience: Audience) -> None:
    """Tick whoever acted. Defending and answering the GM are free, and a secret stays one."""
    if not audience.is_everyone or (now := current(act.seat)) is None:
        return
    sides = [roll.side for roll in facts.rolls]
    actors = [side for side in sides if side.attacks]
    if not actors and (facts.remedy or not contest.request):
        actors = sides[:1] if facts.opposed else sides
    for side in actors:
        Turn.objects.get_or_create(
            round=now, character=side.character, defaults={"contest": contest}
        )
        act.stale(knows_of(side.character))


def _forget(act: Act) -> None:
    act.campaign.refresh_from_db(fields=["arabian_rounds"])


def give_back(act: Act, contest: Contest) -> None:
    for turn in Turn.objects.filter(contest=contest):
        act.stale(knows_of(turn.character))
        turn.delete()
