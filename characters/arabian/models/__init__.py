from characters.arabian.models.campaign import (
    CampaignRules,
    ListedItem,
    ListedProperty,
    ListedSpecialization,
    ListedTarget,
    ListedVocation,
    ListRename,
)
from characters.arabian.models.sheet import (
    AdvantageRow,
    ItemRow,
    KeptVocation,
    LedgerRow,
    PropertyRow,
    SheetRow,
    SpecializationRow,
)

__all__ = [
    "AdvantageRow",
    "CampaignRules",
    "ItemRow",
    "KeptVocation",
    "LedgerRow",
    "ListRename",
    "ListedItem",
    "ListedProperty",
    "ListedSpecialization",
    "ListedTarget",
    "ListedVocation",
    "PropertyRow",
    "SheetRow",
    "SpecializationRow",
]
