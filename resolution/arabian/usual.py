"""Between saved moves and a roll's choices. House rule: everyone has a usual defence."""

from dataclasses import replace

from characters import moves
from characters.arabian.campaign_rules import settings_of
from characters.arabian.rules.moves import ATTACK, DEFENCE, Move
from characters.arabian.rules.sheet import AdvantageType
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian.rules import pool
from resolution.arabian.rules.dice import RuleError
from resolution.arabian.rules.pool import Choice, Pool, Use
from resolution.arabian.spec import Choices


def making(character: Character, choices: Choices, move: Move) -> Choices:
    """These choices, with the move's pool and aim. Any Active Advantage that was chosen stays."""
    passive = passive_only(character, choices.advantages)
    active = (name for name in choices.advantages if name not in passive)
    return replace(
        choices,
        function=move.function,
        specializations=move.specializations,
        gear=tuple(Use(item, properties) for item, properties in move.gear.items()),
        advantages=(*passive_only(character, move.advantages), *active),
        aim=move.aim,
        at_job=move.at_job if sheet_of(character).pools else None,
    )


def move_of(character: Character, choices: Choices) -> Move:
    """In a fixed order, so that the same choices make an equal move. They must have a Function."""
    assert choices.function
    gear: dict[str, set[str]] = {}
    for use in choices.gear:
        gear.setdefault(use.item, set()).update(use.properties)
    return Move(
        function=choices.function,
        specializations=tuple(sorted(set(choices.specializations))),
        gear={item: tuple(sorted(properties)) for item, properties in gear.items()},
        advantages=tuple(sorted(set(passive_only(character, choices.advantages)))),
        aim=choices.aim,
        at_job=choices.at_job is not False,
    )


def passive_only(character: Character, names: tuple[str, ...]) -> tuple[str, ...]:
    """Nothing that is saved or repeated spends an Active Advantage unasked."""
    found = ((name, sheet_of(character).advantage(name)) for name in names)
    return tuple(name for name, each in found if not each or each.type is AdvantageType.PASSIVE)


def pool_of(character: Character, move: Move) -> Pool:
    """As the sheet is now. RuleError if the move no longer fits it."""
    chosen = making(character, Choices(), move)
    choice = Choice(
        move.function, chosen.specializations, chosen.gear, chosen.advantages, at_job=move.at_job
    )
    return pool.build(sheet_of(character), choice, settings_of(character.campaign))


def why_unfit(character: Character, move: Move) -> str:
    try:
        pool_of(character, move)
    except RuleError as error:
        return str(error)
    return ""


def attack(character: Character) -> Move | None:
    """Their last attack, or else the first that is saved, of those that still fit."""
    saved = sorted(moves.of(character), key=lambda each: each.role != ATTACK)
    attacks = (each.choices for each in saved if each.choices.aim and each.role != DEFENCE)
    return next((move for move in attacks if not why_unfit(character, move)), None)


def saved_defence(character: Character) -> Move | None:
    saved = moves.in_role(character, DEFENCE)
    return saved.choices if saved else None


def defence(character: Character) -> Move | None:
    """Their usual defence, if they have one that still fits."""
    move = saved_defence(character)
    return move if move and not why_unfit(character, move) else None


def why_ask(character: Character) -> str:
    """Why their defence should not be rolled without their player, or else nothing."""
    if (move := saved_defence(character)) is None:
        return "has no usual defence yet"
    if why_unfit(character, move):
        return "has a usual defence that no longer fits the sheet"
    return "is asked before defending" if move.ask_first else ""


def keep_defence(character: Character, move: Move, *, ask_first: bool | None = None) -> bool:
    """Says whether that is a change. "Ask me first" stays as it was unless it is given."""
    if ask_first is None:
        ask_first = bool((kept := saved_defence(character)) and kept.ask_first)
    changes = {"aim": None, "target": "", "ask_first": ask_first}
    return moves.remember(character, DEFENCE, move.model_copy(update=changes))
