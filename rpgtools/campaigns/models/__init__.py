from rpgtools.campaigns.models.archiving import Archived, NotArchived
from rpgtools.campaigns.models.base import HasUid, new_token, new_uid
from rpgtools.campaigns.models.devices import Device, Lockout
from rpgtools.campaigns.models.journal import (
    Action,
    AudienceKind,
    Entry,
    Outcome,
    Part,
    Reach,
    Reader,
    Scope,
)
from rpgtools.campaigns.models.people import User
from rpgtools.campaigns.models.pictures import Crop, Picture
from rpgtools.campaigns.models.reading import NewlyShared, ReadMark
from rpgtools.campaigns.models.table import (
    Campaign,
    GameSession,
    Holding,
    Member,
    Scene,
    Seat,
    Tombstone,
)

__all__ = [
    "Action",
    "Archived",
    "AudienceKind",
    "Campaign",
    "Crop",
    "Device",
    "Entry",
    "GameSession",
    "HasUid",
    "Holding",
    "Lockout",
    "Member",
    "NewlyShared",
    "NotArchived",
    "Outcome",
    "Part",
    "Picture",
    "Reach",
    "ReadMark",
    "Reader",
    "Scene",
    "Scope",
    "Seat",
    "Tombstone",
    "User",
    "new_token",
    "new_uid",
]
