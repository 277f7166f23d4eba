"""From a pool to dice, and from faces to successes and Tactics."""

from collections.abc import Sequence
from dataclasses import dataclass

from rpgtools.text import counted

MOST_DICE = 8
DICE_PER_AUTOMATIC = 2
LOWEST_SUCCESS = 5
EXPLODING_FACE = 6
TACTICS_FACE = 4


class RuleError(ValueError):
    """The rules don't allow this. The message is for the player; `field` says where it belongs."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Hand:
    """What a pool comes to once the limits are applied."""

    dice: int
    automatic: int = 0
    odd_die_lost: bool = False

    @property
    def dice_only(self) -> str:
        return counted(self.dice, "die", "dice")

    def __str__(self) -> str:
        automatic = counted(self.automatic, "automatic success", "automatic successes")
        return f"{self.dice_only} + {automatic}" if self.automatic else self.dice_only


def limit(pool: int) -> Hand:
    """Every roll has at least one die and at most eight; each pair beyond is a success."""
    automatic, odd = divmod(max(pool - MOST_DICE, 0), DICE_PER_AUTOMATIC)
    return Hand(min(max(pool, 1), MOST_DICE), automatic, bool(odd))


@dataclass(frozen=True)
class Score:
    faces: tuple[int, ...]
    added: tuple[int, ...]
    automatic: int
    successes: int
    tactics: int


def score(
    hand: Hand, faces: Sequence[int], *, exploding: bool = True, tactics: bool = True
) -> Score:
    """Read a throw: the hand's own dice first, then each die that a 6 added, in order."""
    check_faces(hand, faces, exploding=exploding)
    return Score(
        faces=tuple(faces[: hand.dice]),
        added=tuple(faces[hand.dice :]),
        automatic=hand.automatic,
        successes=hand.automatic + sum(face >= LOWEST_SUCCESS for face in faces),
        tactics=faces.count(TACTICS_FACE) if tactics else 0,
    )


def first_throw(hand: Hand, faces: Sequence[int], *, exploding: bool = True) -> tuple[int, ...]:
    """Of the faces of several throws in turn, those of the first."""
    needed, read = hand.dice, 0
    while read < min(needed, len(faces)):
        needed += exploding and faces[read] == EXPLODING_FACE
        read += 1
    return tuple(faces[:read])


def check_faces(hand: Hand, faces: Sequence[int], *, exploding: bool = True) -> None:
    """Refuse faces that no throw of this hand could have given."""
    for face in faces:
        if not 1 <= face <= 6:
            raise RuleError(f"A die shows 1 to 6, not {face}.", "faces")
    needed, read = hand.dice, 0
    # Only a 6 that was itself part of the throw adds a die, so walk the faces in order.
    while exploding and read < min(needed, len(faces)):
        needed += faces[read] == EXPLODING_FACE
        read += 1
    if len(faces) != needed:
        sixes = needed - hand.dice
        extra = f", and {sixes} more for the {'6' if sixes == 1 else '6s'}" if sixes else ""
        raise RuleError(
            f"This roll takes {counted(hand.dice, 'die', 'dice')}{extra}: "
            f"type {counted(needed, 'face')}, not {len(faces)}.",
            "faces",
        )
