"""Characters to start from. They are ours: the game comes with none."""

from typing import Any

EXAMPLES: list[dict[str, Any]] = [
    {
        "name": "Isaude Marrow",
        "concept": "A thief who only robs her own relatives",
        "stats": {"fire": 8, "air": 5, "water": 4, "earth": 3},
        "descriptors": ["Roof runner", "Disowned heiress", "Light fingers"],
        "moves": [
            {"name": "Over the roofs", "stats": ["fire"], "descriptors": ["Roof runner"]},
            {"name": "Pick a pocket", "stats": ["fire"], "descriptors": ["Light fingers"]},
        ],
    },
    {
        "name": "Brannoch Tull",
        "concept": "The last guard of a gate that no longer stands",
        "stats": {"fire": 4, "air": 3, "water": 4, "earth": 9},
        "descriptors": ["Old soldier", "Immovable", "Everyone’s uncle"],
        "moves": [
            {
                "name": "Hold the line",
                "stats": ["earth"],
                "descriptors": ["Immovable", "Old soldier"],
            },
            {"name": "A kind word", "stats": ["water"], "descriptors": ["Everyone’s uncle"]},
        ],
    },
    {
        "name": "Oriel Sant",
        "concept": "An envoy who has served every side",
        "stats": {"fire": 3, "air": 6, "water": 8, "earth": 3},
        "descriptors": ["Silver tongue", "Knows the family secrets", "Dressed for it"],
        "moves": [
            {
                "name": "Talk them round",
                "stats": ["water"],
                "descriptors": ["Dressed for it", "Silver tongue"],
            },
            {"name": "Drop a hint", "stats": ["air"], "descriptors": ["Knows the family secrets"]},
        ],
    },
    {
        "name": "Lucan Ash",
        "concept": "A mapmaker of places that move",
        "stats": {"fire": 4, "air": 9, "water": 5, "earth": 2},
        "descriptors": ["Misses nothing", "Has been there before", "Hedge sorcerer"],
        "moves": [
            {"name": "Read the room", "stats": ["air"], "descriptors": ["Misses nothing"]},
            {"name": "Find the way", "stats": ["air"], "descriptors": ["Has been there before"]},
        ],
        "powers": ["Steps through any door that he has drawn"],
    },
]
