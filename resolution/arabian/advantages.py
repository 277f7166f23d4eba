"""House rule: an Active Advantage works once, until a new scene or the GM refreshes it."""

from collections.abc import Iterable

from characters.arabian import store
from characters.editing import changing, tell_of_change
from characters.held_changes import ChangeKind, hold, register
from characters.models import Character, HeldChange
from characters.visibility import sheet_is_open
from resolution.arabian.judging import Facts
from resolution.arabian.models import Spending
from resolution.arabian.rules.pool import spent
from resolution.models import Contest
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import Audience, only


def _use(act: Act, character: Character, name: str) -> None:
    store.use_advantages(character, [name])


USE = register(ChangeKind("arabian.advantage", "has used {}", _use))


def spend(act: Act, contest: Contest, facts: Facts, audience: Audience) -> None:
    for roll in facts.rolls:
        character, names = (
            roll.side.character,
            spent(store.sheet_of(roll.side.character), roll.choice),
        )
        # A roll that is kept from a player must leave no mark on their sheet.
        if names and (character.seat is None or audience.includes(character.seat)):
            for name in names:
                if not (
                    sheet_is_open(character) and hold(act, character, USE, name, contest.entry)
                ):
                    with changing(act, character):
                        _use(act, character, name)
            Spending.objects.bulk_create(
                Spending(contest=contest, character=character, advantage=name) for name in names
            )


def refresh(act: Act, character: Character, names: Iterable[str]) -> None:
    names = list(names)
    with changing(act, character):
        store.use_advantages(character, names, used=False)
    Spending.objects.filter(character=character, advantage__in=names).delete()


def refresh_everyone(act: Act) -> None:
    HeldChange.objects.filter(character__campaign=act.campaign, kind=USE.key).delete()
    spent_one = act.campaign.characters.filter(arabian__advantages__used=True).distinct()
    if characters := list(spent_one.select_related("seat").only("campaign", "seat")):
        store.ready_advantages(characters)
        Spending.objects.filter(character__in=characters).delete()
        # Nobody else sees what they have spent.
        tell_of_change(act, only(*(character.seat for character in characters)))


def give_back(act: Act, contest: Contest) -> None:
    for spending in Spending.objects.filter(contest=contest):
        refresh(act, spending.character, [spending.advantage])
