"""A stored throw's faces in words. A three-sided die is a Fudge die. Pure."""

from collections.abc import Mapping
from typing import Any

FUDGE = {1: "minus", 2: "blank", 3: "plus"}


def is_fudge(sides: int) -> bool:
    return sides == len(FUDGE)


def face_names(throw: Mapping[str, Any]) -> list[str]:
    fudge = is_fudge(throw["sides"])
    return [FUDGE.get(face, "") if fudge else str(face) for face in throw.get("faces", ())]
