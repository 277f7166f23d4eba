"""Faces from a seed and a message, so that anyone can recompute them. Pure."""

import hashlib
import hmac
import itertools
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Throw:
    """Some dice as they fell: the pool's first, then each die that a top face added."""

    sides: int
    count: int
    explode: bool
    faces: tuple[int, ...]
    side: str = ""  # which of one action's throws this was
    nonce: str = ""  # the action's key, from the roller's browser
    seed: str = ""  # the seed's hash; empty for real dice whose faces were typed in

    def stored(self, marks: str = "") -> dict[str, Any]:
        """For `Words.dice`. `marks` has a letter a face: h for a hit, s for special, else -."""
        return {name: value for name, value in {**asdict(self), "marks": marks}.items() if value}


def hash_of(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def message(sides: int, count: int, explode: bool, side: str, nonce: str) -> str:
    return f"{count}d{sides}{'!' if explode else ''}|{side}|{nonce}"


def faces_for(
    seed: str, sides: int, count: int, explode: bool, side: str, nonce: str
) -> tuple[int, ...]:
    faces: list[int] = []
    due = count
    fair = 256 - 256 % sides  # bytes from here up would favour the low faces
    for byte in _stream(seed, message(sides, count, explode, side, nonce)):
        if len(faces) == due:
            break
        if byte < fair:
            faces.append(byte % sides + 1)
            due += explode and faces[-1] == sides
    return tuple(faces)


def _stream(seed: str, text: str) -> Iterator[int]:
    for block in itertools.count():
        yield from hmac.digest(seed.encode(), f"{text}|{block}".encode(), "sha256")
