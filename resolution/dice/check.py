"""Whether stored dice are the ones that their seed gives. Pure, and safe on any data."""

from collections.abc import Mapping
from enum import StrEnum

from resolution.dice.derive import faces_for, hash_of

MOST_SIDES = 256  # a face is made from one byte


class Finding(StrEnum):
    HOLDS = "holds"
    ALTERED = "altered"
    NOT_YET = "not yet checkable"
    TYPED = "typed in"


def seed_holds(value: object, hashed: object) -> bool:
    """Whether a disclosed seed is the one whose hash was shown."""
    return isinstance(value, str) and value.isascii() and hash_of(value) == hashed


def check(throw: object, seeds: Mapping[str, str]) -> Finding:
    """Check one part's `dice`.

    `seeds` has every seed of the campaign by its hash, with "" for one that is not disclosed. A
    throw that names any other seed, or that the dice could never have stored, counts as altered.
    """
    if not isinstance(throw, Mapping) or not _well_formed(throw):
        return Finding.ALTERED
    hashed = throw.get("seed")
    if not hashed:
        return Finding.TYPED
    if hashed not in seeds:
        return Finding.ALTERED
    if not seeds[hashed]:
        return Finding.NOT_YET
    if not seed_holds(seeds[hashed], hashed):
        return Finding.ALTERED
    faces = faces_for(
        seeds[hashed],
        throw["sides"],
        throw.get("count", 0),
        throw.get("explode", False),
        throw.get("side", ""),
        throw.get("nonce", ""),
    )
    return Finding.HOLDS if faces == tuple(throw.get("faces", ())) else Finding.ALTERED


def _well_formed(throw: Mapping[str, object]) -> bool:
    """A stored throw leaves out whatever is empty or zero, so only `sides` has to be there."""
    sides, count, faces = throw.get("sides"), throw.get("count", 0), throw.get("faces", ())
    texts = [throw.get(name, "") for name in ("side", "nonce", "seed")]
    return (
        type(sides) is int
        and 2 <= sides <= MOST_SIDES
        and isinstance(faces, list | tuple)
        and all(type(face) is int and 1 <= face <= sides for face in faces)
        # This also bounds the work that a made-up count could ask for.
        and type(count) is int
        and 0 <= count <= len(faces)
        and type(throw.get("explode", False)) is bool
        and all(isinstance(text, str) and _encodes(text) for text in texts)
    )


def _encodes(text: str) -> bool:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.isascii() or not any("\ud800" <= letter <= "\udfff" for letter in text)
