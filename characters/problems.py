"""What the rules say is wrong with a sheet. Pure, so that every rules module can use it."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    step: str  # the key of the builder step where it can be fixed
    message: str  # names the rule and the fix
    field: str = ""  # the form field to show it beside, if any
    advice: bool = False  # worth saying, but the sheet is legal with it


def breaches(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if not problem.advice]
