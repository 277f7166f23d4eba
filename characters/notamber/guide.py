"""House material for the builder. The game has no setting and no example characters."""

from characters.guides import Guide
from characters.notamber.rules import Stat

GUIDE = Guide(
    world="Written for a home game of Amber, with no setting of its own: the world is your GM’s. "
    "Characters stand far above ordinary people. They cross swords, slip into guarded houses and "
    "ask awkward questions, and they mostly succeed. The story is in what each success sets off.",
    questions=(
        "What do they want badly enough to take a stupid risk?",
        "Which past success still follows them around?",
        "Who would they drop everything to help?",
    ),
    names=("Perrin Vale", "Odile Crake", "Hesper Quay", "Tam Sorrel", "Ilse Varga", "Corin Dusk"),
    concepts=("A duellist with debts", "A runaway court scholar", "A bodyguard out of work"),
    reputations=("Robbed the royal mint", "Talks to anyone", "Came back from the dead"),
    descriptions=(
        "Ink on both cuffs, and boots made for leaving in a hurry.",
        "Broad, slow to speak, and careful with the furniture.",
    ),
)

MEANINGS = {
    Stat.FIRE: "Speed and agility: dodge, dart, fence",
    Stat.AIR: "Intellect and perception: notice, deduce",
    Stat.WATER: "Presence and understanding: sway, recall",
    Stat.EARTH: "Strength and toughness: lift, endure",
}

DESCRIPTORS = (
    "Ship’s surgeon", "Raised by wolves", "Duellist", "Born at court", "Master of disguise",
    "Reads dead languages", "Cat burglar", "Siege veteran", "Friend to servants", "Card sharp",
    "Tracker", "Stubborn as a mule", "Hedge witch", "Former spy", "Trick rider", "Never sleeps",
)  # fmt: skip
BAD_STUFF = ("Can’t refuse a bet", "Wanted in three kingdoms", "Quick to take offence")
POWERS = ("Walks between worlds", "Speaks through mirrors", "Takes the shape of a hawk")
