"""A stored throw's faces in words. Three sides make a Fudge die, unless it is `numbered`. Pure."""

from collections.abc import Mapping
from typing import Any

FUDGE = {1: "minus", 2: "blank", 3: "plus"}


def is_fudge(sides: int) -> bool:
    return sides == len(FUDGE)


def has_signs(throw: Mapping[str, Any]) -> bool:
    return is_fudge(throw["sides"]) and not throw.get("numbered")


def face_names(throw: Mapping[str, Any]) -> list[str]:
    fudge = has_signs(throw)
    return [FUDGE.get(face, "") if fudge else str(face) for face in throw.get("faces", ())]
