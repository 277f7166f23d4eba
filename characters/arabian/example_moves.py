"""House material: the saved moves of the ready-made characters, as their sheet files have them."""

from typing import Any

from characters.arabian.rules.moves import DEFENCE, WOUND


def _attack(name: str, skill: str, gear: dict[str, list[str]]) -> dict[str, Any]:
    keys = {"function": "fight", "specializations": [skill], "gear": gear, "aim": WOUND}
    return {"name": name, **{key: value for key, value in keys.items() if value}}


def _roll(name: str, function: str, skills: list[str], **more: Any) -> dict[str, Any]:
    keys = {"function": function, "specializations": skills, **more, "target": "Standard"}
    return {"name": name, **keys}


def _defence(function: str, skill: str, **more: Any) -> dict[str, Any]:
    return {"role": DEFENCE, "function": function, "specializations": [skill], **more}


MOVES = {
    "Samira the Moth": [
        _attack("Poisoned knife", "Knives", {"Knife": ["Concealed", "Poisoned"]}),
        _attack("Arrow from cover", "Bows", {"Bow": ["Silent"]}),
        _roll("Slip past", "coordination", ["Stealth"], advantages=["Soundless step"]),
        _defence("fight", "Parry"),
    ],
    "Bashir Two-Doors": [
        _attack("Scimitar cut", "Swords", {"Scimitar": ["Balanced", "Keen"]}),
        _attack("Bare hands", "Brawling", {}),
        _roll("Stare them down", "interpersonal", ["Intimidation", "Sizing Up"]),
        _defence("fight", "Parry", gear={"Shield": ["Sturdy"]}, advantages=["Hard to shift"]),
    ],
    "Nasrin of the Well": [
        _attack("Spear thrust", "Spears", {"Spear": ["Reach"]}),
        _roll("Win them over", "interpersonal", ["Oratory", "Persuasion"]),
        _defence("awareness", "Danger Sense"),
    ],
    "Tariq ibn Dawud": [
        _attack("Long shot", "Bows", {"Bow": ["Long Range"]}),
        _attack("Spear thrust", "Spears", {"Spear": ["Reach"]}),
        _roll("Follow the trail", "awareness", ["Hounds", "Tracking"]),
        _defence("fight", "Spears", gear={"Spear": ["Reach"]}),
    ],
}
