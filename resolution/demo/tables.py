from django.db import transaction

from resolution import systems
from resolution.demo.stage import Stage


@transaction.atomic
def play(system: str) -> Stage:
    """A new campaign of this system, with an evening already played."""
    stage = Stage(system)
    systems.get(system).demo(stage)
    return stage
