"""What the table's cards, its heading and a character's dialog say of a fight."""

from characters import moves
from characters.arabian.display import condition_badges
from characters.arabian.rules.house import grade_of
from characters.arabian.rules.moves import Move
from characters.arabian.rules.sheet import Function
from characters.arabian.store import sheet_of
from characters.models import Character
from characters.visibility import Cast
from resolution.arabian import rounds, usual
from resolution.cards import CardFacts
from rpgtools.campaigns.models import Seat
from rpgtools.web.pages import Widget

TEMPLATE = "resolution/arabian/fight.html"
BARE = Move(function=Function.FIGHT)


def facts(seat: Seat, cast: Cast) -> dict[str, CardFacts]:
    present = [(seen, cast.by_uid[seen.uid]) for seen in cast.seen if seen.in_scene]
    moves.preload(character for seen, character in present if seen.controlled)
    now, found = rounds.current(seat), {}
    for seen, character in present:
        out = bool(now and character.pk in now.out)
        acted = bool(now and character.pk in now.acted)
        # A small card has room for one, and a wound matters most.
        badges = [(text, "bad") for text in reversed(condition_badges(character))]
        line = "Unhurt" if now and seen.is_npc and not (badges or out) else ""
        if seen.controlled and seen.playable:
            line = _numbers(character, in_full=seat.is_gm)
        found[seen.uid] = CardFacts(line, badges, "Out" if out else "Acted" * acted, dim=out)
    return found


def _numbers(character: Character, *, in_full: bool) -> str:
    """As they are now, after any penalties."""
    defence = usual.defence(character)
    move = usual.attack(character)
    guard = usual.pool_of(character, defence or BARE).hand
    attack = usual.pool_of(character, move or BARE).hand if move or defence else guard
    defends = f"Defence\N{NO-BREAK SPACE}{guard.dice}"
    if pools := sheet_of(character).pools:
        dice = str(attack).replace(" ", "\N{NO-BREAK SPACE}")
        return " · ".join([grade_of(pools).capitalize(), dice, *[defends] * (guard != attack)])
    if not (defence or character.is_npc):
        defends = "No usual defence"
    return f"Attack\N{NO-BREAK SPACE}{attack.dice} · {defends}" if in_full else defends


def round_tools(seat: Seat) -> Widget:
    now = rounds.current(seat)
    return Widget(f"{TEMPLATE}#round", {"round": now.number if now else 0})


def character_tools(seat: Seat, character: Character) -> Widget:
    now, defence = rounds.current(seat), usual.saved_defence(character)
    context = {
        "uid": character.uid,
        "in_rounds": bool(now and seat.is_gm and not character.retired),
        "acted": now and character.pk in now.acted,
        "out": now and character.pk in now.out,
        "pools": sheet_of(character).pools,
        "at_job": not defence or defence.at_job,
        "can_be_asked": defence and not character.is_npc,
        "ask_first": defence and defence.ask_first,
    }
    return Widget(f"{TEMPLATE}#tools", context)
