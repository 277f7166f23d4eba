from rpgtools.campaigns.models.archiving import Archived, NotArchived
from rpgtools.campaigns.models.base import HasUid, new_token, new_uid
from rpgtools.campaigns.models.journal import (
    Action,
    AudienceKind,
    Entry,
    Outcome,
    Part,
    Reach,
    Reader,
)
from rpgtools.campaigns.models.people import User
from rpgtools.campaigns.models.table import Campaign, GameSession, Holding, Scene, Seat

__all__ = [
    "Action",
    "Archived",
    "AudienceKind",
    "Campaign",
    "Entry",
    "GameSession",
    "HasUid",
    "Holding",
    "NotArchived",
    "Outcome",
    "Part",
    "Reach",
    "Reader",
    "Scene",
    "Seat",
    "User",
    "new_token",
    "new_uid",
]
