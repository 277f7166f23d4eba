"""What is chosen in a NotAmber contest. Each side's choices are the rules' own `Approach`."""

from dataclasses import dataclass

from resolution.contests.spec import Contestant, ContestSpec
from resolution.notamber.rules import DEFAULT_DIFFICULTY, Approach, Term


@dataclass(frozen=True)
class Terms:
    """The opposition, which only the GM sets."""

    apart: bool = False  # several contestants each face the difficulty, and not each other
    difficulty: int | None = DEFAULT_DIFFICULTY  # None: the GM declares a success, with no numbers
    easings: tuple[Term, ...] = ()  # tools, time and help
    call_twist: bool = False


Spec = ContestSpec[Terms, Approach]
Side = Contestant[Approach]


def is_opposed(spec: Spec) -> bool:
    return len(spec.teams) > 1 and not spec.terms.apart
