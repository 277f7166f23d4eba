"""The pieces of the table that an action can name, in `act.redraw`, as all that it has changed."""

from characters.models import Character

QUEUE = "queue"
HEADING = "heading"  # the scene's name, with the system's tools beside it
SHEETS = "sheets"  # the panels that are drawn from sheets: a player's own, and the system's
CARD = "card:"


def card(character: Character) -> str:
    """A contest form that has the character in it is redrawn too."""
    return f"{CARD}{character.uid}"
