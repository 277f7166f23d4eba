"""What a character is good and bad at, in words, for the builder's last step.

That follows from how contests are decided, so each system's app in `resolution` registers it.
A review reads one sheet and the campaign's settings, and so can give away nobody else's.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from characters.models import Character


@dataclass(frozen=True)
class Review:
    strengths: Sequence[str]
    weaknesses: Sequence[str]
    measure: str  # what the comparisons are with


_reviewers: dict[str, Callable[[Character], Review]] = {}


def register(system: str, reviewer: Callable[[Character], Review]) -> None:
    """It is only ever given a legal sheet."""
    _reviewers[system] = reviewer


def of(character: Character) -> Review | None:
    reviewer = _reviewers.get(character.system)
    return reviewer(character) if reviewer else None
