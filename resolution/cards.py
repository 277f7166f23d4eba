"""The cards on the table. They depend on the seat alone: who is chosen is laid over them."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.visibility import VisibleCharacter


@dataclass(frozen=True)
class CardFacts:
    """What a system says on a card, from what that seat may know."""

    line: str = ""  # their key numbers
    badges: Sequence[tuple[str, str]] = ()  # each one's text and CSS class
    turn: str = ""  # how they stand in this round, in a word
    dim: bool = False  # they take no part for now


@dataclass(frozen=True)
class Card:
    character: VisibleCharacter
    facts: CardFacts | None  # without them, the card is as on the cast's page
    can_be_chosen: bool
    mine: bool  # a player's own

    @property
    def badges(self) -> list[tuple[str, str]]:
        return [*(self.facts.badges if self.facts else ()), *self.character.badges]

    @property
    def line(self) -> str:
        seen = self.character
        known = [
            f"Known only to {seen.met_by}" if seen.met_by else "Hidden" * seen.hidden,
            f"Known as {seen.alias}" if seen.alias else "",
            f"Passes as {seen.passes_as}" if seen.passes_as else "",
            self.facts.line if self.facts else "",
        ]
        public = ["" if seen.is_npc else seen.player or "No player", seen.known_for]
        return " · ".join(filter(None, known if any(known) else public))
