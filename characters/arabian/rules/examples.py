"""House material: one character for each Vocation, ready to play."""

from dataclasses import dataclass

from characters.arabian.rules.house import GEAR, HOUSE
from characters.arabian.rules.sheet import (
    Advantage,
    AdvantageType,
    Function,
    Scale,
    Sheet,
    Specialization,
)


@dataclass(frozen=True)
class Example:
    name: str
    concept: str
    sheet: Sheet


def _sheet(vocation: str, skills: str, passive: str, active: str, major: str, gear: str) -> Sheet:
    """A Function starts with as many Specializations as its rank, so they give the ranks too."""
    held = tuple(Specialization(name, HOUSE.function_of(name)) for name in skills.split(", "))
    return Sheet(
        functions={f: sum(each.function is f for each in held) for f in Function},
        specializations=held,
        vocation=vocation,
        advantages=tuple(
            Advantage(name, kind, Scale.MAJOR if kind == major else Scale.MINOR)
            for name, kind in ((passive, AdvantageType.PASSIVE), (active, AdvantageType.ACTIVE))
        ),
        gear=tuple(item for item in GEAR if item.name in gear.split(", ")),
    )


EXAMPLES = (
    Example(
        "Samira the Moth",
        "A quiet blade who is always found near the brightest lamp in the house",
        _sheet(
            "Assassin",
            "Stealth, Climbing, Locks, Stamina, Recover, Deception, Alchemy, "
            "Knives, Bows, Parry, Streetwise, Danger Sense, Poisons, Disguise",
            passive="Soundless step",
            active="Strike from the dark",
            major="passive",
            gear="Knife, Bow, Lockpicks",
        ),
    ),
    Example(
        "Bashir Two-Doors",
        "Keeps the peace at the Pomegranate, and is as wide as its entrance",
        _sheet(
            "Bouncer",
            "Riding, Stamina, Strength, Recover, Intimidation, Haggling, Law, "
            "Swords, Brawling, Parry, Cognizance, Streetwise, Sizing Up, Bodyguard",
            passive="Hard to shift",
            active="End it in one blow",
            major="active",
            gear="Knife, Scimitar, Shield",
        ),
    ),
    Example(
        "Nasrin of the Well",
        "A healer whose dreams come true a day too late",
        _sheet(
            "Prophet",
            "Riding, Willpower, Persuasion, Etiquette, Performance, Medicine, History, Theology, "
            "Spears, Cognizance, Insight, Danger Sense, Omens, Oratory",
            passive="A voice that people trust",
            active="I have dreamed this",
            major="passive",
            gear="Spear, Physician's Kit, Court Robes",
        ),
    ),
    Example(
        "Tariq ibn Dawud",
        "Raised among the palace salukis, and still prefers their company",
        _sheet(
            "Kennel Master",
            "Stealth, Riding, Stamina, Desert Survival, Intimidation, Haggling, Medicine, History, "
            "Spears, Bows, Search, Tracking, Hounds, The Hunt",
            passive="Reads the wind",
            active="Loose the pack",
            major="active",
            gear="Bow, Spear, Physician's Kit",
        ),
    ),
)
