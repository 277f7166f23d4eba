from characters.models.character import (
    Acquaintance,
    Character,
    Characters,
    FormerName,
    KnownAs,
    SheetStage,
)
from characters.models.history import SheetVersion
from characters.models.play import Appearance, HeldChange, Move, Status, Tag
from characters.models.writing import Answer, NpcNote, PlayerNote, Question

__all__ = [
    "Acquaintance",
    "Answer",
    "Appearance",
    "Character",
    "Characters",
    "FormerName",
    "HeldChange",
    "KnownAs",
    "Move",
    "NpcNote",
    "PlayerNote",
    "Question",
    "SheetStage",
    "SheetVersion",
    "Status",
    "Tag",
]
