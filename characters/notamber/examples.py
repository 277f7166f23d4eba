"""Characters to start from. They are ours: the game comes with none."""

from typing import Any

EXAMPLES: list[dict[str, Any]] = [
    {
        "name": "Isaude Marrow",
        "concept": "A thief who only robs her own relatives",
        "stats": {"fire": 8, "air": 5, "water": 4, "earth": 3},
        "descriptors": ["Roof runner", "Disowned heiress", "Light fingers"],
    },
    {
        "name": "Brannoch Tull",
        "concept": "The last guard of a gate that no longer stands",
        "stats": {"fire": 4, "air": 3, "water": 4, "earth": 9},
        "descriptors": ["Old soldier", "Immovable", "Everyone’s uncle"],
    },
    {
        "name": "Oriel Sant",
        "concept": "An envoy who has served every side",
        "stats": {"fire": 3, "air": 6, "water": 8, "earth": 3},
        "descriptors": ["Silver tongue", "Knows the family secrets", "Dressed for it"],
    },
    {
        "name": "Lucan Ash",
        "concept": "A mapmaker of places that move",
        "stats": {"fire": 4, "air": 9, "water": 5, "earth": 2},
        "descriptors": ["Misses nothing", "Has been there before", "Hedge sorcerer"],
        "powers": ["Steps through any door that he has drawn"],
    },
]
