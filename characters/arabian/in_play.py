"""Changes to a sheet during play. Call each within `changing`; `act` is None with no campaign."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.dispatch import Signal

from characters import held_changes, services
from characters.arabian import store
from characters.arabian.campaign_rules import lists_of, settings_of
from characters.arabian.rules import advancement, conditions, gear
from characters.arabian.rules.build import awaits_approval
from characters.arabian.rules.ledger import swapped
from characters.arabian.rules.sheet import (
    MOST_OF_A_KIND,
    Condition,
    Item,
    Purchase,
    PurchaseKind,
    Sheet,
    Specialization,
    same,
)
from characters.editing import announce
from characters.held_changes import ChangeKind, hold_by_hand
from characters.models import Character
from characters.visibility import sheet_is_open
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal

CONDITION = register(
    EntryKind(
        "arabian.condition",
        "Condition",
        sits_on_target=True,
        routine=True,
        own_audience=True,
        system="arabian",
    )
)
EXPERIENCE = register(EntryKind("arabian.experience", "Experience", system="arabian"))
GEAR = register(EntryKind("arabian.gear", "Gear", system="arabian"))

setting_by_hand = Signal()  # character, condition, marked: sent just before the box changes


def mark(act: Act | None, character: Character, condition: Condition) -> None:
    marked = store.sheet_of(character).conditions
    if condition not in marked and not hold_by_hand(act, character, MARKING, condition.label):
        _set_box(act, character, condition, marked=True)
        effect = conditions.describe(condition, settings_of(character.campaign).tier)
        bites = condition in conditions.counting(marked | {condition})
        _tell_all(act, character, f"is {condition.label}" + (f": {effect}" if bites else ""))


def clear(act: Act | None, character: Character, condition: Condition) -> None:
    """Untick a condition without a roll. Only a GM may clear a wound before a worse one."""
    marked = store.sheet_of(character).conditions
    if condition not in marked:
        return
    if act and not act.seat.is_gm and (reason := conditions.why_not_shed(marked, condition)):
        raise Refusal(reason)
    if hold_by_hand(act, character, CLEARING, condition.label):
        return
    _set_box(act, character, condition, marked=False)
    by = f" (cleared by {act.seat.name}, with no roll)" if act else ""
    _tell_all(act, character, f"is no longer {condition.label}{by}")


def _by_label(change: Callable[[Act, Character, Condition], None]) -> Callable[..., None]:
    def make(act: Act, character: Character, label: str) -> None:
        for condition in Condition:
            if condition.label == label:
                change(act, character, condition)

    return make


MARKING = held_changes.register(ChangeKind("arabian.mark", "is {}", _by_label(mark)))
CLEARING = held_changes.register(ChangeKind("arabian.clear", "is no longer {}", _by_label(clear)))


def award(act: Act, character: Character, amount: int, note: str = "") -> None:
    award_all(act, [character], amount, note)


def award_all(act: Act, characters: Sequence[Character], amount: int, note: str = "") -> None:
    with _by_the_rules():
        awarded = [(c, advancement.award(store.sheet_of(c), amount, note)) for c in characters]
    store.save_all(awarded)
    for character in characters:
        _tell_readers(act, character, EXPERIENCE, f"earns {amount} experience", note)


def buy(act: Act | None, character: Character, *purchases: Purchase) -> None:
    sheet, lists = store.sheet_of(character), lists_of(character.campaign)
    with _by_the_rules():
        for purchase in purchases:
            sheet = advancement.buy(sheet, purchase, lists)
    store.save(character, sheet)
    lines = sheet.ledger[-len(purchases) :]
    cost, bought = -sum(line.amount for line in lines), {line.purchase: line.note for line in lines}
    _tell_readers(
        act, character, EXPERIENCE, f"spends {cost} experience", ", ".join(bought.values())
    )


def undo(act: Act | None, character: Character, index: int) -> None:
    with _by_the_rules():
        sheet = advancement.undo(store.sheet_of(character), index)
    store.save(character, sheet)
    line = sheet.ledger[index]
    if line.purchase:
        news = f"gets {-line.amount} experience back, as the GM undoes a purchase"
    else:
        news = f"loses {line.amount} experience, as the GM undoes an award"
    _tell_readers(act, character, EXPERIENCE, news, line.note)


def give(act: Act, character: Character, item: Item) -> None:
    sheet = store.sheet_of(character)
    if len(sheet.gear) >= MOST_OF_A_KIND:
        raise Refusal(f"A character carries {MOST_OF_A_KIND} items at most; take one first.")
    store.save(character, gear.give(sheet, item))
    _tell_readers(act, character, GEAR, "gains an item", str(item))


def take(act: Act, character: Character, name: str) -> None:
    sheet = store.sheet_of(character)
    if not (item := sheet.item(name)):
        raise Refusal(f"{character} no longer carries that item.")
    store.save(character, gear.take(sheet, name))
    _tell_readers(act, character, GEAR, "loses an item", str(item))


def approve_invention(act: Act, character: Character, name: str) -> None:
    sheet = store.sheet_of(character)
    invented = invention(character, name)
    allowed = swapped(sheet.specializations, invented, replace(invented, approved=True))
    store.save(character, replace(sheet, specializations=allowed))
    _tell_player(act, character, f"The GM approves {character}’s Specialization, {invented.name}.")


def decline_invention(act: Act, character: Character, name: str) -> None:
    """Refunds any experience spent on it. If it was a starting one, the player picks another."""
    name = invention(character, name).name
    sheet = _refunded(store.sheet_of(character), name)
    kept = tuple(each for each in sheet.specializations if not same(each.name, name))
    store.save(character, replace(sheet, specializations=kept))
    news = f"The GM declines {character}’s Specialization, {name}."
    if kept == sheet.specializations:
        _tell_player(act, character, f"{news} Its experience is refunded.")
        return
    _tell_player(act, character, f"{news} Choose another in its place.")
    if character.locked:
        services.reopen(act, character)


def invention(character: Character, name: str) -> Specialization:
    found = store.sheet_of(character).specialization(name)
    if not found or not awaits_approval(found, lists_of(character.campaign)):
        raise Refusal("That Specialization is no longer waiting for approval.")
    return found


def _set_box(act: Act | None, character: Character, condition: Condition, *, marked: bool) -> None:
    if act:
        setting_by_hand.send(Character, character=character, condition=condition, marked=marked)
    others = store.sheet_of(character).conditions - {condition}
    store.set_conditions(character, others | {condition} if marked else others)


def _refunded(sheet: Sheet, name: str) -> Sheet:
    for index, line in reversed(list(enumerate(sheet.ledger))):
        bought = line.purchase if line.in_effect else None
        if bought and bought.kind is PurchaseKind.SPECIALIZATION and same(bought.name, name):
            with _by_the_rules():
                sheet = advancement.undo(sheet, index)
    return sheet


@contextmanager
def _by_the_rules() -> Iterator[None]:
    try:
        yield
    except advancement.NotAllowed as reason:
        raise Refusal(str(reason)) from None


def _tell_all(act: Act | None, character: Character, news: str) -> None:
    """Log it for all who know of the character: conditions are public, even on an NPC."""
    if act:
        announce(act, CONDITION, character, news)


def _tell_readers(
    act: Act | None, character: Character, kind: EntryKind, news: str, detail: str
) -> None:
    """Log it only for those who may read the sheet."""
    if act:
        text = f"{character} {news}: {detail}" if detail else f"{character} {news}."
        audience = TABLE if sheet_is_open(character) else only(character.seat)
        act.log(kind, Words(text=text, subject=character.uid), audience=audience)


def _tell_player(act: Act, character: Character, text: str) -> None:
    words = Words(text=text, subject=character.uid)
    act.log(services.SHEET, words, audience=only(character.seat))
