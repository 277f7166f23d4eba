from characters.arabian.models.campaign import (
    CampaignRules,
    ListedItem,
    ListedProperty,
    ListedSpecialization,
    ListedTarget,
    ListedVocation,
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
    "ListedItem",
    "ListedProperty",
    "ListedSpecialization",
    "ListedTarget",
    "ListedVocation",
    "PropertyRow",
    "SheetRow",
    "SpecializationRow",
]
