"""Pick Five, by Franklin W. Cain: how a character is made. Pure."""

from .examples import EXAMPLES, Example
from .picks import (
    ADVANCED_SLOTS,
    ATTRIBUTES,
    LABEL_LENGTH,
    LIST_LENGTH,
    POWERS,
    SUGGESTED_HOLDINGS,
    Kind,
    Pick,
    holding,
    pick_named,
)
from .sheet import (
    FEW_POSSESSIONS,
    MOST_POSSESSIONS,
    POSSESSION_NAME_LENGTH,
    POSSESSION_NOTE_LENGTH,
    Possession,
    PossessionKind,
    Scale,
    Sheet,
    Slot,
    problems,
    why_not_add,
)

__all__ = [
    "ADVANCED_SLOTS",
    "ATTRIBUTES",
    "EXAMPLES",
    "FEW_POSSESSIONS",
    "LABEL_LENGTH",
    "LIST_LENGTH",
    "MOST_POSSESSIONS",
    "POSSESSION_NAME_LENGTH",
    "POSSESSION_NOTE_LENGTH",
    "POWERS",
    "SUGGESTED_HOLDINGS",
    "Example",
    "Kind",
    "Pick",
    "Possession",
    "PossessionKind",
    "Scale",
    "Sheet",
    "Slot",
    "holding",
    "pick_named",
    "problems",
    "why_not_add",
]
