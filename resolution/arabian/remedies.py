"""A roll to shed a condition: one's own recovery, or an ally's treatment."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from characters.arabian.rules.conditions import EFFECTS
from characters.arabian.rules.house import Settings
from characters.arabian.rules.sheet import Condition, Function
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian.rules import recovery
from resolution.arabian.rules.pool import Choice, Pool

MEND = "*mend:"


@dataclass(frozen=True)
class Remedy:
    roller: Character
    patient: Character
    condition: Condition
    called: str = ""  # an ally's name in `patients`

    @property
    def own(self) -> bool:
        return self.roller == self.patient

    @property
    def value(self) -> str:
        """As a choice of target in the contest form."""
        return f"{MEND}{self.condition}:{self.called}"

    @property
    def label(self) -> str:
        if self.own:
            return f"Shed {self.condition.label}"
        return f"Treat {self.patient.public_name}: {self.condition.label}"

    @property
    def deed(self) -> str:
        if self.own:
            return f"tries to shed {self.condition.label}"
        return f"treats {self.patient.public_name}, who is {self.condition.label}"

    @property
    def function(self) -> Function:
        return EFFECTS[self.condition].test if self.own else recovery.TREATMENT_FUNCTION

    @property
    def specialization(self) -> str:
        if self.own:
            return EFFECTS[self.condition].specialization
        return recovery.TREATMENT_SPECIALIZATION

    @property
    def usual(self) -> Choice:
        gear = recovery.usual_gear(sheet_of(self.roller), self.specialization)
        return Choice(self.function, gear=gear, at_job=False)

    def pool(self, settings: Settings, extras: Choice) -> Pool:
        sheet = sheet_of(self.roller)
        if self.own:
            return recovery.recovery(sheet, self.condition, settings, extras)
        marked = sheet_of(self.patient).conditions
        return recovery.treatment(sheet, marked, self.condition, settings, extras)


def patients(cast: Iterable[Character]) -> dict[str, Character]:
    """Those whom anyone could treat, by name: a stored form must hold no ids."""
    seen: Counter[str] = Counter()
    found = {}
    for character in cast:
        if not (character.hidden or character.retired):
            name = character.public_name
            seen[name] += 1
            found[f"{seen[name]}:{name}"] = character
    return found


def find(roller: Character, value: str) -> Remedy | None:
    """What a form's choice of target stands for, if it can be tried now."""
    if not value.startswith(MEND) or roller.campaign is None:
        return None
    condition, _, called = value.removeprefix(MEND).partition(":")
    if not called:
        patient, possible = roller, recovery.sheddable(sheet_of(roller).conditions)
    else:
        ally = patients(roller.campaign.characters.order_by("pk")).get(called)
        if ally is None or ally == roller:
            return None
        patient, possible = ally, recovery.treatable(sheet_of(ally).conditions)
    return Remedy(roller, patient, Condition(condition), called) if condition in possible else None
