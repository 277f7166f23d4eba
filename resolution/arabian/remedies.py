"""A roll to shed a condition: one's own recovery, or an ally's treatment."""

from dataclasses import dataclass

from django.db.models import Q

from characters.arabian.rules.conditions import EFFECTS
from characters.arabian.rules.house import Settings
from characters.arabian.rules.sheet import Condition, Function
from characters.arabian.store import sheet_of
from characters.models import Character
from characters.visibility import after_unmasking
from resolution.arabian.rules import recovery
from resolution.arabian.rules.pool import Choice, Pool
from resolution.arabian.spec import Shed


@dataclass(frozen=True)
class Remedy:
    roller: Character
    patient: Character
    condition: Condition

    @property
    def own(self) -> bool:
        return self.roller == self.patient

    @property
    def shed(self) -> Shed:
        return Shed(self.condition, "" if self.own else self.patient.public_uid)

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


def find(roller: Character, shed: Shed) -> Remedy | None:
    """The remedy, if it can be tried now."""
    if not shed.patient:
        patient, possible = roller, recovery.sheddable(sheet_of(roller).conditions)
    else:
        uid = after_unmasking(roller.campaign_id, shed.patient)
        known_as = Q(uid=uid, alias="") | (Q(alias_uid=uid) & ~Q(alias=""))
        allies = Character.objects.filter(campaign=roller.campaign_id, hidden=False, retired=False)
        if (ally := allies.filter(known_as).exclude(pk=roller.pk).first()) is None:
            return None
        patient, possible = ally, recovery.treatable(sheet_of(ally).conditions)
    return Remedy(roller, patient, shed.condition) if shed.condition in possible else None
