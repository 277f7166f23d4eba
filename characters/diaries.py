"""A player's diary, as it travels with their sheet.

In a campaign it is a page, which the notebook keeps. Outside one it is a column of the character.
"""

from collections.abc import Callable
from typing import NamedTuple

from characters.models import Character
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Seat


class Notebook(NamedTuple):
    read: Callable[[Seat], str]
    receive: Callable[[Act, str, str], None]  # the act, the character's name, the text


_notebook: Notebook


def register(notebook: Notebook) -> None:
    global _notebook
    _notebook = notebook


def of(character: Character, seat: Seat | None) -> str:
    """What this seat's download or copy takes along: never anyone else's diary."""
    if seat is None:
        return character.diary
    return _notebook.read(seat) if character.seat_id == seat.pk else ""


def receive(act: Act | None, character: Character, text: str) -> None:
    """It came with a new character, and is now the uploader's own."""
    if text and act:
        _notebook.receive(act, str(character), text)
    elif text:
        character.update(diary=text)
