"""Quick NPCs, who have two pools in place of a sheet (house rule)."""

from dataclasses import asdict
from typing import Any

from characters.arabian import store
from characters.arabian.forms.steps import BuildStep
from characters.arabian.rules.house import LARGEST_NPC_POOL, NPC_GRADES
from characters.arabian.rules.sheet import Pools, Sheet
from characters.models import Character
from characters.systems import NpcForm
from rpgtools.web.forms import OneOf, Stepper, with_note

GRADES = [
    (grade, with_note(grade.capitalize(), f"{pools.job} / {pools.otherwise}"))
    for grade, pools in NPC_GRADES.items()
]


class QuickForm(NpcForm):
    grade = OneOf(
        "Tier", GRADES, initial="extra", help_text="House rule: dice at their job / otherwise."
    )

    def fill(self, npc: Character) -> None:
        store.save(npc, Sheet(pools=NPC_GRADES[self.cleaned_data["grade"] or "extra"]))


class PoolsStep(BuildStep):
    job = Stepper("Dice at their job", 1, LARGEST_NPC_POOL, required=True)
    otherwise = Stepper("Dice otherwise", 1, LARGEST_NPC_POOL, required=True)
    grades = GRADES

    def stored(self) -> dict[str, Any]:
        return asdict(self.start.pools) if self.start.pools else {}

    def store(self, changes: dict[str, Any]) -> None:
        self.save(pools=Pools(**self.stored() | changes))

    def press(self, verb: str, argument: str) -> None:
        if verb == "grade" and argument in NPC_GRADES:
            self.save(pools=NPC_GRADES[argument])
        elif verb == "full":
            self.save(pools=None)

    def counter(self) -> str:
        return "Pools " + " / ".join(map(str, self.stored().values()))
