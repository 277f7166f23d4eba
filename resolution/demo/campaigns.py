from django.db import transaction

from resolution import systems
from resolution.demo.scripted import ScriptedCampaign


@transaction.atomic
def play(system: str) -> ScriptedCampaign:
    """A new campaign of this system, with an evening already played."""
    script = ScriptedCampaign(system)
    systems.get(system).demo(script)
    return script
