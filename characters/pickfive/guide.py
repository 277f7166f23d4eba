"""House material: the author names the picks, and leaves their meaning to Amber Diceless."""

from characters.guides import Guide
from characters.pickfive.rules import PossessionKind

GUIDE = Guide(
    world="A way to play the Amber Diceless RPG. Your character is famous for five things: "
    "prowess, strange Powers, perhaps an army or a web of spies. When two people clash, the one "
    "better known for that very thing should win, so try to choose what the clash is about.",
    house_world="If Amber is new to you: near-immortal relatives scheme over a throne, and travel "
    "through Shadow, the endless worlds between Amber and Chaos. Your GM’s version comes first.",
    questions=(
        "What do they want that a relative already has?",
        "Whom do they trust, against their better judgement?",
        "Where do they go when they need to disappear?",
    ),
    names=("Ysolde", "Evander", "Maelis", "Torquil", "Sabeth", "Aurelian", "Nerys", "Joscelin"),
    concepts=("A spare heir, tired of waiting", "An exile, home uninvited", "The family’s spy"),
    reputations=("Warden of the border roads", "Never lost a duel", "Missing for a century"),
    descriptions=(
        "Grey cloak, borrowed sword, and a seat that always faces the door.",
        "Dressed in green and gold, and smiling as if at an old joke.",
    ),
)

REPEATS = {
    2: "Twice picked: beats any peer with one",
    3: "Three times: beats any peer with two",
    4: "Four times: beats any peer with three",
    5: "Five times: no peer is better",
}

MEANINGS = {
    "Psyche": "Force of mind, in any contest of wills",
    "Strength": "Muscle: lifting, breaking, wrestling",
    "Endurance": "Outlasting others, and healing",
    "Warfare": "Weapons, tactics, reading a fight",
    "Pattern": "Walking between worlds, bending chance",
    "Logrus": "Reaching through worlds with raw Chaos",
    "Trump": "Painting cards that reach people and places",
    "Magic": "Spells, conjured things, words of power",
    "Shape Shifting": "Wearing other faces and forms",
    "Army": "Troops enough to fight a war",
    "Warband": "A company of loyal fighters",
    "Arsenal": "A store of fine arms and armour",
    "Friends & Allies": "People who owe you favours",
    "Personal Retreats": "Worlds of your own to withdraw to",
    "Spies and Agents": "Eyes and ears in other houses",
}

HOLDING_LABELS = ("Fleet", "Border Riders", "Menagerie", "Great Library")

POSSESSION_MEANINGS = {
    PossessionKind.ARTIFACT: "A remarkable object",
    PossessionKind.CREATURE: "A beast that serves them",
    PossessionKind.SHADOW: "A world of their own",
    PossessionKind.ALLY: "Someone on their side",
}
POSSESSIONS = {
    PossessionKind.ARTIFACT: ("A sword that hums at lies", "A key to any door, once"),
    PossessionKind.CREATURE: ("A horse that never tires", "A raven that repeats gossip"),
    PossessionKind.SHADOW: ("An island of endless autumn", "A city where it is always night"),
    PossessionKind.ALLY: ("The palace librarian", "An old fencing master"),
}
