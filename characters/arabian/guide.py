"""House material for the builder: the text names most things without saying what they cover."""

from characters.arabian.rules.sheet import AdvantageType, Function
from characters.guides import Guide

GUIDE = Guide(
    world="Al-Haran is a vast city under the desert sun, with crowded markets, noble Houses and "
    "thugs in its streets. You were trained to a calling from youth, and now put it to use on "
    "missions for the Prophets. The action is pulp: even the longest shot can come off.",
    house_world="The game says no more of the city or its Prophets, so the rest is for your table "
    "to invent. Our names, Vocation details and examples are only suggestions.",
    questions=(
        "Why do they take missions from the Prophets?",
        "Who taught them their calling, and how did it end?",
        "Where in Al-Haran are they no longer welcome?",
    ),
    names=("Zahra", "Idris", "Layla", "Harun", "Maryam", "Faruq", "Dunya", "Jamil"),
    concepts=("A market thief gone straight", "A noble House’s disgrace", "A desert guide"),
    reputations=("Knows every rooftop", "Owes half the market", "Keeps every promise"),
    descriptions=(
        "Sun-faded blue, a scarred chin, and eyes that count the exits.",
        "Too many rings, and a laugh that carries across a square.",
    ),
)

FUNCTIONS = {
    Function.COORDINATION: "Balance, speed and deft hands",
    Function.CONSTITUTION: "Toughness; shakes off most conditions",
    Function.INTERPERSONAL: "Charm, lies and bargains",
    Function.ACADEMICS: "Learning, medicine and law",
    Function.FIGHT: "Blades, bows and fists",
    Function.AWARENESS: "Noticing, searching and reading people",
}

VOCATIONS = {
    "Assassin": "Gets close unseen, and kills quietly",
    "Bouncer": "Keeps the door, and ends the trouble",
    "Prophet": "Reads signs, and is listened to",
    "Kennel Master": "Raises hounds, and hunts with them",
}

# By name, so an entry that a GM has added or renamed has none.
SPECIALIZATIONS = {
    "Stealth": "Moving unseen and unheard",
    "Acrobatics": "Leaps, tumbles and ledges",
    "Climbing": "Walls, ropes and cliffs",
    "Riding": "Horses and camels at speed",
    "Sleight of Hand": "Palming and picking pockets",
    "Locks": "Opening them without the key",
    "Stamina": "Keeping going when Tired",
    "Willpower": "Self-control, even when Angry",
    "Strength": "Raw force, even when Paralyzed",
    "Immune System": "Shaking off illness",
    "Recover": "Getting over wounds",
    "Desert Survival": "Bearing heat and thirst",
    "Persuasion": "Winning people over",
    "Deception": "Lying and being believed",
    "Intimidation": "Getting your way by fear",
    "Haggling": "Striking a better bargain",
    "Etiquette": "Manners among the mighty",
    "Performance": "Song, dance and storytelling",
    "Medicine": "Treating the hurt and the Sick",
    "History": "Old events and old families",
    "Theology": "Faiths and their teachings",
    "Languages": "Foreign speech and scripts",
    "Alchemy": "Brewing and naming substances",
    "Law": "Rights, contracts, loopholes",
    "Knives": "Short blades, held or thrown",
    "Swords": "Long blades, such as scimitars",
    "Spears": "Fighting at a pole’s length",
    "Bows": "Shooting from a distance",
    "Brawling": "Fists, holds and furniture",
    "Parry": "Turning blows with blade or shield",
    "Cognizance": "A clear head when Confused",
    "Search": "Finding what is hidden",
    "Insight": "Reading moods and motives",
    "Tracking": "Following a trail",
    "Streetwise": "Knowing the city’s ways",
    "Danger Sense": "Feeling trouble coming",
    "Forgery": "False papers and seals",
    "Poisons": "Mixing, dosing, spotting them",
    "Disguise": "Passing as someone else",
    "Infiltration": "Getting into guarded places",
    "Ambush": "Striking the unready",
    "Crowd Control": "Calming or moving a mob",
    "Sizing Up": "Telling who is dangerous",
    "Underworld": "Criminals and their business",
    "Bodyguard": "Keeping someone else safe",
    "Carousing": "Making friends over a long night",
    "Omens": "Reading signs of what may come",
    "Scripture": "The right holy words, by heart",
    "Oratory": "Stirring a crowd with a speech",
    "Court Intrigue": "Favours and feuds among nobles",
    "Dreams": "Telling what a dream means",
    "Hounds": "Training and commanding dogs",
    "The Hunt": "Running down any quarry",
    "Beast Lore": "Animals and their habits",
    "Snares": "Setting and spotting traps",
    "Pack Tactics": "Acting as one with others",
}

ADVANTAGES = {
    AdvantageType.PASSIVE: (
        "Sleeps with one eye open",
        "An honest face",
        "Never forgets a debt",
        "Sure-footed",
        "Hard to frighten",
        "Sees well by starlight",
    ),
    AdvantageType.ACTIVE: (
        "Leap from any height",
        "A burst of speed",
        "Stare them down",
        "Feint and strike",
        "Call in a favour",
        "Grit through the pain",
    ),
}
INVENTIONS = ("Falconry", "Sailing", "Poetry", "Astronomy", "Slings")
ITEMS = ("Grappling hook", "Sling", "Spyglass")
PROPERTIES = ("Sturdy", "Concealed", "Light, Silent")
